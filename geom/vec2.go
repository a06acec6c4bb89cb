package geom

// Vec2 is a point or a direction in a plane.
type Vec2 struct{ X, Y float32 }

// V2 returns the vector (x, y).
func V2(x, y float32) Vec2 { return Vec2{x, y} }

// Add returns v + o.
func (v Vec2) Add(o Vec2) Vec2 { return Vec2{v.X + o.X, v.Y + o.Y} }

// Sub returns v - o.
func (v Vec2) Sub(o Vec2) Vec2 { return Vec2{v.X - o.X, v.Y - o.Y} }

// Mul multiplies component by component.
func (v Vec2) Mul(o Vec2) Vec2 { return Vec2{v.X * o.X, v.Y * o.Y} }

// Scale returns v times s.
func (v Vec2) Scale(s float32) Vec2 { return Vec2{v.X * s, v.Y * s} }

// Dot returns the dot product.
func (v Vec2) Dot(o Vec2) float32 { return v.X*o.X + v.Y*o.Y }

// Len returns the length.
func (v Vec2) Len() float32 { return Sqrt(v.Dot(v)) }

// Normalize returns v at length 1, or the zero vector if v has no length.
func (v Vec2) Normalize() Vec2 {
	unit := Vec3{v.X, v.Y, 0}.Normalize()
	return Vec2{unit.X, unit.Y}
}

// Lerp returns v at t = 0 and o at t = 1.
func (v Vec2) Lerp(o Vec2, t float32) Vec2 { return v.Add(o.Sub(v).Scale(t)) }

// Rect is a rectangle given by its top left corner and its size.
type Rect struct{ X, Y, W, H float32 }

// Contains reports whether p lies in r. The right and bottom edges are outside.
func (r Rect) Contains(p Vec2) bool {
	return p.X >= r.X && p.Y >= r.Y && p.X < r.X+r.W && p.Y < r.Y+r.H
}
