package kscene

import "strings"

// derivedIDs returns the id that each object has unless it is given another: its name if no other object has that,
// and otherwise its name with a hash of its place. Neither changes when objects are added elsewhere.
func derivedIDs(objects []Object) []string {
	named := make(map[string]int)
	for i := range objects {
		named[objects[i].Name]++
	}
	type sibling struct {
		parent int
		name   string
	}
	twins := make(map[sibling]uint64)
	taken := make(map[string]bool)
	ids, hashes := make([]string, len(objects)), make([]uint64, len(objects))
	for i := range objects {
		o := &objects[i]
		hash := uint64(fnvOffset)
		if o.Parent != NoParent {
			hash = hashes[o.Parent]
		}
		for _, c := range []byte(o.Name) {
			hash = mix(hash, uint64(c))
		}
		if named[o.Name] == 1 && o.Name != "" && !strings.Contains(o.Name, "~") {
			ids[i], hashes[i] = o.Name, mix(hash, 0)
			continue
		}
		key := sibling{o.Parent, o.Name}
		hashes[i] = mix(hash, twins[key])
		twins[key]++
		for try := hashes[i]; ids[i] == "" || taken[ids[i]]; try++ {
			ids[i] = o.Name + "~" + suffix(try)
		}
		taken[ids[i]] = true
	}
	return ids
}

const (
	fnvOffset = 0xcbf29ce484222325
	fnvPrime  = 0x100000001b3
	golden    = 0x9e3779b97f4a7c15
)

func mix(hash, v uint64) uint64 { return (hash ^ v) * fnvPrime }

func suffix(hash uint64) string {
	const digits = "0123456789abcdefghjkmnpqrstvwxyz"
	hash = (hash ^ hash>>32) * golden
	var text [6]byte
	for i := range text {
		text[i], hash = digits[hash>>59], hash<<5
	}
	return string(text[:])
}
