package main

import (
	"bufio"
	"fmt"
	"io"
	"math"
)

const terrainSide = 800

// writeTerrain writes a 107 MB OBJ of rolling hills: 1,276,802 triangles as quads, with UVs and normals.
func writeTerrain(to io.Writer) error {
	out := bufio.NewWriter(to)
	for z := range terrainSide {
		for x := range terrainSide {
			sinX, cosX := math.Sincos(float64(x) * 0.05)
			sinZ, cosZ := math.Sincos(float64(z) * 0.05)
			dx, dz := -0.5*cosX*cosZ, 0.5*sinX*sinZ
			length := math.Sqrt(dx*dx + 1 + dz*dz)
			fmt.Fprintf(out, "v %.6f %.6f %.6f\n", float64(x)*0.1, sinX*cosZ, float64(z)*0.1)
			fmt.Fprintf(out, "vt %.6f %.6f\n", float64(x)/terrainSide, float64(z)/terrainSide)
			fmt.Fprintf(out, "vn %.6f %.6f %.6f\n", dx/length, 1/length, dz/length)
		}
	}
	for z := range terrainSide - 1 {
		for x := range terrainSide - 1 {
			a := z*terrainSide + x + 1
			fmt.Fprintf(out, "f %d/%[1]d/%[1]d %d/%[2]d/%[2]d %d/%[3]d/%[3]d %d/%[4]d/%[4]d\n", a, a+terrainSide, a+terrainSide+1, a+1)
		}
	}
	return out.Flush()
}
