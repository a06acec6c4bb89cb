package render

import (
	"math"
	"slices"
)

// sortKey packs a depth above an index, so that keys order as their depths do and then as their indices.
func sortKey(depth float32, index uint32) uint64 {
	bits := math.Float32bits(depth + 0) // adding 0 turns -0 into 0
	bits ^= uint32(int32(bits)>>31) | 1<<31
	return uint64(bits)<<32 | uint64(index)
}

// sortKeys sorts keys whose indices are rising, and returns them. spare has the capacity for as many.
func sortKeys(keys, spare []uint64) []uint64 {
	if len(keys) < 128 {
		slices.Sort(keys)
		return keys
	}
	// A stable radix sort, one byte of the depth at a time. Four passes end in the slice where they began.
	var starts [4][256]uint32
	for _, k := range keys {
		starts[0][uint8(k>>32)]++
		starts[1][uint8(k>>40)]++
		starts[2][uint8(k>>48)]++
		starts[3][uint8(k>>56)]++
	}
	spare = spare[:len(keys)]
	for pass := range starts {
		next, sum := &starts[pass], uint32(0)
		for digit, count := range next {
			next[digit], sum = sum, sum+count
		}
		shift := (32 + 8*uint(pass)) & 63
		for _, k := range keys {
			digit := uint8(k >> shift)
			spare[next[digit]] = k
			next[digit]++
		}
		keys, spare = spare, keys
	}
	return keys
}
