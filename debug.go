package kodiak

import (
	"math"
	"slices"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/internal/scenequeue"
)

// Debug draws lines of one pixel in the world, to show what a game is thinking. They are unlit, cast no shadow and
// take one draw in all.
//
//	w.Debug().Line(eye, target, geom.RGB(1, 0, 0))
//	w.Debug().OnTop().For(2).Sphere(hit, 0.1, geom.White())
//
// A shape shows for one frame. One that is drawn in FixedUpdate shows until the next fixed step, so that it neither
// flickers nor doubles. Every camera shows them, except overlays and those that draw into a texture. Lines beyond a
// million at once are dropped.
type Debug struct {
	lines   *debugLines // nil with NoGraphics
	seconds float32
	onTop   bool
}

// Debug returns the pen for debug shapes.
func (w *World) Debug() Debug {
	if a := w.app(); a.graphics != nil {
		return Debug{lines: &a.debug}
	}
	return Debug{}
}

// OnTop returns a pen whose shapes nothing hides.
func (d Debug) OnTop() Debug {
	d.onTop = true
	return d
}

// For returns a pen whose shapes stay for some seconds of game time.
func (d Debug) For(seconds float32) Debug {
	d.seconds = seconds
	return d
}

// Line draws a line between two positions. The colour's opacity counts.
func (d Debug) Line(from, to geom.Vec3, color geom.Color) {
	if d.lines == nil || len(d.lines.list) == maxDebugLines || !from.Finite() || !to.Finite() {
		return
	}
	d.lines.list = append(d.lines.list, debugLine{
		line:    scenequeue.Line{{Position: from, Color: color}, {Position: to, Color: color}},
		seconds: d.seconds, onTop: d.onTop, fixed: d.lines.inFixedStep,
	})
}

// Box draws the edges of a box with the given lengths, turned about its centre.
func (d Debug) Box(center, size geom.Vec3, rotation geom.Quat, color geom.Color) {
	corner := func(i int) geom.Vec3 {
		side := func(bit int) float32 { return float32(i>>bit&1) - 0.5 }
		return center.Add(rotation.Rotate(size.Mul(geom.V3(side(0), side(1), side(2)))))
	}
	for i := range 8 {
		for axis := 1; axis < 8; axis *= 2 {
			if i&axis == 0 {
				d.Line(corner(i), corner(i|axis), color)
			}
		}
	}
}

// Sphere draws three circles around a centre.
func (d Debug) Sphere(center geom.Vec3, radius float32, color geom.Color) {
	x, y, z := geom.V3(radius, 0, 0), geom.V3(0, radius, 0), geom.V3(0, 0, radius)
	d.Arc(center, x, y, 2*math.Pi, color)
	d.Arc(center, y, z, 2*math.Pi, color)
	d.Arc(center, z, x, 2*math.Pi, color)
}

// Capsule draws the outline of all that lies within radius of the line between two positions.
func (d Debug) Capsule(from, to geom.Vec3, radius float32, color geom.Color) {
	axis := to.Sub(from).Normalize()
	if axis == (geom.Vec3{}) {
		d.Sphere(from, radius, color)
		return
	}
	u := axis.Perpendicular().Scale(radius)
	v := axis.Cross(u)
	d.Arc(from, u, v, 2*math.Pi, color)
	d.Arc(to, u, v, 2*math.Pi, color)
	for _, side := range [...]geom.Vec3{u, v} {
		d.Arc(from, side, axis.Scale(-radius), math.Pi, color)
		d.Arc(to, side, axis.Scale(radius), math.Pi, color)
		d.Line(from.Add(side), to.Add(side), color)
		d.Line(from.Sub(side), to.Sub(side), color)
	}
}

// Arc draws center + u*cos(t) + v*sin(t) for t from 0 to angle, which is at most a whole turn either way. That is a
// part of a circle if u and v are of one length and at a right angle.
func (d Debug) Arc(center, u, v geom.Vec3, angle float32, color geom.Color) {
	const step = 2 * math.Pi / 32
	angle = geom.Clamp(angle, -2*math.Pi, 2*math.Pi)
	pieces, last := float32(math.Ceil(float64(geom.Abs(angle)/step)-1e-3)), center.Add(u)
	for i := float32(1); i <= pieces; i++ {
		sin, cos := geom.Sincos(angle * i / pieces)
		next := center.Add(u.Scale(cos)).Add(v.Scale(sin))
		d.Line(last, next, color)
		last = next
	}
}

const maxDebugLines = 1 << 20

// debugLines are the lines that are showing.
type debugLines struct {
	list        []debugLine
	inFixedStep bool
}

type debugLine struct {
	line         scenequeue.Line
	seconds      float32 // left
	onTop, fixed bool
}

// beginFixed drops what the last fixed step drew.
func (d *debugLines) beginFixed() {
	d.inFixedStep = true
	d.list = slices.DeleteFunc(d.list, func(l debugLine) bool { return l.fixed && !(l.seconds > 0) })
}

func (d *debugLines) endFixed() { d.inFixedStep = false }

func (d *debugLines) fill(f *scenequeue.Frame) {
	for i := range d.list {
		if l := &d.list[i]; l.onTop {
			f.LinesOnTop = append(f.LinesOnTop, l.line)
		} else {
			f.Lines = append(f.Lines, l.line)
		}
	}
}

// endFrame drops the lines whose time is up.
func (d *debugLines) endFrame(dt float32) {
	kept := d.list[:0]
	for _, l := range d.list {
		if l.seconds -= dt; l.fixed || l.seconds > 0 {
			kept = append(kept, l)
		}
	}
	d.list = kept
}
