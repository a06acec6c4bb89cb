package main

import (
	"math"

	"github.com/kodiak3d/kodiak/asset"
	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
)

// The character's bones. It faces -Z.
const (
	hips = iota
	chest
	head
	leftArm
	leftForearm
	rightArm
	rightForearm
	leftThigh
	leftShin
	rightThigh
	rightShin
)

var bones = [...]struct {
	name   string
	parent int
	at     geom.Vec3 // in the model's space
}{
	hips: {"hips", -1, geom.V3(0, 0.8, 0)}, chest: {"chest", hips, geom.V3(0, 1.05, 0)},
	head:    {"head", chest, geom.V3(0, 1.42, 0)},
	leftArm: {"arm.l", chest, geom.V3(-0.28, 1.3, 0)}, leftForearm: {"forearm.l", leftArm, geom.V3(-0.28, 1.03, 0)},
	rightArm: {"arm.r", chest, geom.V3(0.28, 1.3, 0)}, rightForearm: {"forearm.r", rightArm, geom.V3(0.28, 1.03, 0)},
	leftThigh: {"thigh.l", hips, geom.V3(-0.11, 0.8, 0)}, leftShin: {"shin.l", leftThigh, geom.V3(-0.11, 0.42, 0)},
	rightThigh: {"thigh.r", hips, geom.V3(0.11, 0.8, 0)}, rightShin: {"shin.r", rightThigh, geom.V3(0.11, 0.42, 0)},
}

// newCharacter makes what a model file would hold: bones, a mesh that is skinned to them, and clips.
func newCharacter(assets *asset.Manager) asset.Handle[gfx.Model] {
	place := func(at geom.Vec3) gfx.Pose {
		return gfx.Pose{Position: at, Rotation: geom.Identity(), Scale: geom.Splat(1)}
	}
	model := gfx.Model{Skeletons: make([]gfx.Skeleton, 1)} // with no InverseBind, the mesh is bound as it stands
	for i, bone := range bones {
		if bone.parent >= 0 {
			bone.at = bone.at.Sub(bones[bone.parent].at)
		}
		model.Nodes = append(model.Nodes, gfx.Node{Name: bone.name, Parent: bone.parent, Pose: place(bone.at)})
		model.Skeletons[0].Joints = append(model.Skeletons[0].Joints, i)
	}
	var mesh gfx.Mesh
	addLimb(&mesh, chest, hips, 1.42, 0.7, 0.21)
	addLimb(&mesh, head, head, 1.78, 1.4, 0.19)
	for _, arm := range []uint16{leftArm, rightArm} {
		addLimb(&mesh, arm, arm+1, 1.37, 0.72, 0.07)
	}
	for _, thigh := range []uint16{leftThigh, rightThigh} {
		addLimb(&mesh, thigh, thigh+1, 0.88, 0, 0.09)
	}
	model.Nodes = append(model.Nodes, gfx.Node{Name: "body", Parent: -1, Pose: place(geom.Vec3{}), Mesh: asset.New(assets, mesh)})
	model.Clips = []gfx.Clip{gait("idle", 2.4, 0.04, 0), gait("walk", 1, 0.45, 1.3), gait("run", 0.62, 0.95, 2.4), wave()}
	return asset.New(assets, model)
}

// addLimb adds an upright capsule that bends in the middle, between two bones.
func addLimb(m *gfx.Mesh, upper, lower uint16, top, bottom, radius float32) {
	const sides, capRings, rings = 10, 4, 13
	first := uint32(len(m.Positions))
	for ring := range rings {
		along := geom.Clamp(float32(ring-capRings)/(rings-1-2*capRings), 0, 1)
		sin, cos := geom.Sincos(float32(min(ring, capRings)+max(ring-(rings-1-capRings), 0)) * math.Pi / (2 * capRings))
		center := geom.V3(bones[upper].at.X, geom.Lerp(top-radius, bottom+radius, along), 0)
		for side := range uint32(sides) {
			z, x := geom.Sincos(2 * math.Pi * float32(side) / sides)
			normal, bend := geom.V3(x*sin, cos, z*sin), geom.Clamp(2*along-0.5, 0, 1)
			m.Positions, m.Normals = append(m.Positions, center.Add(normal.Scale(radius))), append(m.Normals, normal)
			m.Joints, m.Weights = append(m.Joints, [4]uint16{upper, lower}), append(m.Weights, geom.V4(1-bend, bend, 0, 0))
			if row := first + uint32(ring)*sides; ring < rings-1 {
				a, b := row+side, row+(side+1)%sides
				m.Indices = append(m.Indices, a, b, a+sides, b, b+sides, a+sides)
			}
		}
	}
}

// curve samples a function of the phase, which goes once round in some seconds.
func curve(bone int, property gfx.Property, seconds float32, value func(phase float32) []float32) gfx.Track {
	const steps = 16
	t := gfx.Track{Node: bone, Property: property}
	for key := range steps + 1 {
		t.Times = append(t.Times, seconds*float32(key)/steps)
		t.Values = append(t.Values, value(2*math.Pi*float32(key)/steps)...)
	}
	return t
}

// swing turns a bone to and fro around a mean angle.
func swing(bone int, axis geom.Vec3, seconds, mean, angle, lag float32) gfx.Track {
	return curve(bone, gfx.AnimateRotation, seconds, func(phase float32) []float32 {
		sin, _ := geom.Sincos(phase - lag)
		q := geom.AxisAngle(axis, mean+angle*sin)
		return []float32{q.X, q.Y, q.Z, q.W}
	})
}

// gait is one cycle of two steps, in which the hips cover a stride.
func gait(name string, seconds, angle, stride float32) gfx.Clip {
	x := geom.Right()
	tracks := []gfx.Track{
		swing(chest, x, seconds, -angle/4, 0.03, 0),
		curve(hips, gfx.AnimatePosition, seconds, func(phase float32) []float32 {
			_, cos := geom.Sincos(2 * phase)
			return []float32{0, bones[hips].at.Y + 0.05*angle*(cos-1), -stride * phase / (2 * math.Pi)}
		}),
	}
	for side, lag := range []float32{0, math.Pi} {
		tracks = append(tracks,
			swing(leftThigh+2*side, x, seconds, angle/5, angle, lag),
			swing(leftShin+2*side, x, seconds, -angle, angle, lag+math.Pi/2),
			swing(leftArm+2*side, x, seconds, 0, -angle, lag),
			swing(leftForearm+2*side, x, seconds, 1.3*angle, -angle/4, lag))
	}
	return gfx.Clip{Name: name, Tracks: tracks}
}

func wave() gfx.Clip {
	z := geom.V3(0, 0, 1)
	return gfx.Clip{Name: "wave", Tracks: []gfx.Track{swing(rightArm, z, 0.7, 2.2, 0.1, 0), swing(rightForearm, z, 0.7, 0.6, 0.5, 0)}}
}
