package collide

import "github.com/kodiak3d/kodiak/geom"

type vec = geom.Vec3

// Basis is a 3x3 matrix, as the images of the three axes. Its methods take a pointer only to spare the copy.
type Basis struct{ X, Y, Z geom.Vec3 }

// Diagonal returns the matrix that scales by s.
func Diagonal(s geom.Vec3) Basis { return Basis{vec{X: s.X}, vec{Y: s.Y}, vec{Z: s.Z}} }

// SetRotation makes m the matrix of the unit quaternion q.
func (m *Basis) SetRotation(q geom.Quat) {
	x, y, z := 2*q.X, 2*q.Y, 2*q.Z
	m.X = geom.V3(1-y*q.Y-z*q.Z, x*q.Y+z*q.W, x*q.Z-y*q.W)
	m.Y = geom.V3(x*q.Y-z*q.W, 1-x*q.X-z*q.Z, y*q.Z+x*q.W)
	m.Z = geom.V3(x*q.Z+y*q.W, y*q.Z-x*q.W, 1-x*q.X-y*q.Y)
}

// Apply returns m times v.
func (m *Basis) Apply(v geom.Vec3) geom.Vec3 {
	return vec{
		X: m.X.X*v.X + m.Y.X*v.Y + m.Z.X*v.Z,
		Y: m.X.Y*v.X + m.Y.Y*v.Y + m.Z.Y*v.Z,
		Z: m.X.Z*v.X + m.Y.Z*v.Y + m.Z.Z*v.Z,
	}
}

// Project returns m's transpose times v, which undoes Apply for a rotation.
func (m *Basis) Project(v geom.Vec3) geom.Vec3 {
	return vec{X: m.X.Dot(v), Y: m.Y.Dot(v), Z: m.Z.Dot(v)}
}

// Mul returns m times o.
func (m *Basis) Mul(o *Basis) Basis { return Basis{m.Apply(o.X), m.Apply(o.Y), m.Apply(o.Z)} }

// Det returns the determinant.
func (m *Basis) Det() float32 { return m.X.Dot(m.Y.Cross(m.Z)) }

// Inverse returns the inverse of a matrix that has one.
func (m *Basis) Inverse() Basis {
	s := 1 / m.Det()
	rows := Basis{m.Y.Cross(m.Z).Scale(s), m.Z.Cross(m.X).Scale(s), m.X.Cross(m.Y).Scale(s)}
	return Basis{rows.Project(vec{X: 1}), rows.Project(vec{Y: 1}), rows.Project(vec{Z: 1})}
}

// extent returns the half size of the box around the image of a box.
func (m *Basis) extent(half vec) vec {
	abs := Basis{m.X.Abs(), m.Y.Abs(), m.Z.Abs()}
	return abs.Apply(half)
}

// Pose is a rotation and then a move.
type Pose struct {
	Position geom.Vec3
	Rotation geom.Quat
}

// Origin returns the pose that changes nothing.
func Origin() Pose { return Pose{Rotation: geom.Identity()} }

// Point returns where p takes a point.
func (p Pose) Point(v geom.Vec3) geom.Vec3 { return p.Position.Add(p.Rotation.Rotate(v)) }

// Local undoes Point.
func (p Pose) Local(v geom.Vec3) geom.Vec3 { return p.Rotation.Inverse().Rotate(v.Sub(p.Position)) }

// Mul returns the pose that applies o and then p.
func (p Pose) Mul(o Pose) Pose { return Pose{p.Point(o.Position), p.Rotation.Mul(o.Rotation)} }

func square(v vec) float32 { return v.Dot(v) }

// across returns the part of v that is at a right angle to unit.
func across(v, unit vec) vec { return v.Sub(unit.Scale(v.Dot(unit))) }

func withSign(size, sign float32) float32 {
	if sign < 0 {
		return -size
	}
	return size
}

// wide is a vector in double precision, for the sums in which a small shape meets a large one.
type wide struct{ x, y, z float64 }

func widen(v vec) wide              { return wide{float64(v.X), float64(v.Y), float64(v.Z)} }
func (a wide) narrow() vec          { return geom.V3(float32(a.x), float32(a.y), float32(a.z)) }
func (a wide) add(b wide) wide      { return wide{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a wide) sub(b wide) wide      { return wide{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a wide) scale(s float64) wide { return wide{a.x * s, a.y * s, a.z * s} }
func (a wide) dot(b wide) float64   { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a wide) cross(b wide) wide {
	return wide{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x}
}
