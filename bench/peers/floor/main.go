// Command floor runs the game-side work of the "cubes" workload in docs/performance.md over plain slices,
// on one thread, with no engine around it. Usage: go run main.go COUNT spin|away
package main

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"time"
)

type pose struct {
	position [3]float32
	rotation [4]float32
	scale    [3]float32
}

type plane [4]float32

func main() {
	n, err := strconv.Atoi(os.Args[1])
	if err != nil {
		panic(err)
	}
	side := int(math.Ceil(math.Sqrt(float64(n))))
	s := float32(side)
	frustum := [6]plane{{1, 0, 0, 2 * s}, {-1, 0, 0, 2 * s}, {0, 0, 1, 2 * s}, {0, 0, -1, 2 * s}, {0, -1, 0, 2 * s}, {0, 1, 0, 2 * s}}
	if os.Args[2] == "away" {
		frustum[5] = plane{0, 1, 0, -2 * s}
	}
	poses := make([]pose, n)
	for i := range poses {
		poses[i] = pose{[3]float32{float32(2*(i%side) - side), 0, float32(2*(i/side) - side)}, [4]float32{0, 0, 0, 1}, [3]float32{1, 1, 1}}
	}
	var batches [8][][12]float32
	var times []time.Duration
	for range 50 {
		start := time.Now()
		for i := range poses {
			spin(&poses[i], 1.0/60)
		}
		for b := range batches {
			batches[b] = batches[b][:0]
		}
		for i := range poses {
			if p := &poses[i]; visible(&frustum, p.position, 0.87) {
				batches[i%8] = append(batches[i%8], matrix(p))
			}
		}
		times = append(times, time.Since(start))
	}
	slices.Sort(times)
	drawn := 0
	for _, b := range batches {
		drawn += len(b)
	}
	fmt.Printf("{\"ms\":%.3f,\"instances\":%d}\n", times[len(times)/2].Seconds()*1000, drawn)
}

func spin(p *pose, radians float64) {
	sin, cos := math.Sincos(radians / 2)
	s, c, q := float32(sin), float32(cos), p.rotation
	p.rotation = [4]float32{c*q[0] + s*q[2], c*q[1] + s*q[3], c*q[2] - s*q[0], c*q[3] - s*q[1]}
}

func visible(frustum *[6]plane, at [3]float32, radius float32) bool {
	for i := range frustum {
		if p := &frustum[i]; p[0]*at[0]+p[1]*at[1]+p[2]*at[2]+p[3] < -radius {
			return false
		}
	}
	return true
}

func matrix(p *pose) [12]float32 {
	x, y, z, w := p.rotation[0], p.rotation[1], p.rotation[2], p.rotation[3]
	s := p.scale
	return [12]float32{
		(1 - 2*(y*y+z*z)) * s[0], 2 * (x*y - z*w) * s[1], 2 * (x*z + y*w) * s[2], p.position[0],
		2 * (x*y + z*w) * s[0], (1 - 2*(x*x+z*z)) * s[1], 2 * (y*z - x*w) * s[2], p.position[1],
		2 * (x*z - y*w) * s[0], 2 * (y*z + x*w) * s[1], (1 - 2*(x*x+y*y)) * s[2], p.position[2],
	}
}
