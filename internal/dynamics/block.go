package dynamics

// row is one direction in which a joint holds two bodies.
type row struct {
	linear, angularA, angularB vec
	offset                     float32 // of the bodies in this direction
}

func (r *row) speed(a, b *motion) float32 {
	return b.velocity.Sub(a.velocity).Dot(r.linear) + b.spin.Dot(r.angularB) - a.spin.Dot(r.angularA)
}

// block solves up to six rows together, by an LDL factorization. One by one they would converge badly for a small
// body on a long arm.
type block struct {
	rows   [6]row
	count  int
	matrix [6][6]float64 // what an impulse on one row does to the speed of another; the lower half
	lower  [6][6]float64
	masses [6]float64 // the inverse of each pivot, or 0 for a row that locks or earlier rows make needless
}

func (k *block) add(r row) {
	k.rows[k.count] = r
	k.count++
}

func (k *block) factor(a, b *motion) {
	var pivots [6]float64
	mass := a.inverseMass.Add(b.inverseMass)
	for i := range k.rows[:k.count] {
		r := &k.rows[i]
		linear, spinA, spinB := r.linear.Mul(mass), a.inverseInertia.Apply(r.angularA), b.inverseInertia.Apply(r.angularB)
		// What locks leave of a row may be nothing but rounding.
		least := 1e-9 * float64(r.linear.Dot(r.linear)*mass.Len()+r.angularA.Dot(r.angularA)*trace(&a.inverseInertia)+
			r.angularB.Dot(r.angularB)*trace(&b.inverseInertia))
		for n := range i + 1 {
			o := &k.rows[n]
			sum := preciseDot(linear, o.linear) + preciseDot(spinA, o.angularA) + preciseDot(spinB, o.angularB)
			k.matrix[i][n] = sum
			for m := range n {
				sum -= k.lower[i][m] * k.lower[n][m] * pivots[m]
			}
			if n < i {
				k.lower[i][n] = sum * k.masses[n]
			} else if k.masses[i] = 0; sum > max(1e-6*k.matrix[i][i], least, 1e-30) {
				pivots[i], k.masses[i] = sum, 1/sum
			}
		}
	}
}

func preciseDot(a, b vec) float64 {
	return float64(a.X)*float64(b.X) + float64(a.Y)*float64(b.Y) + float64(a.Z)*float64(b.Z)
}

// solve returns the impulses that take the excess speed out of each row. The last row's is chosen by last, from the
// speed and the mass that this row has while all others are met.
func (k *block) solve(excess *[6]float64, last func(speed, mass float32) float32) (impulses [6]float32) {
	for i := range k.count {
		for n := range i {
			excess[i] -= k.lower[i][n] * excess[n]
		}
	}
	end := k.count - 1
	impulses[end] = last(float32(excess[end]), float32(k.masses[end]))
	for i := end - 1; i >= 0; i-- {
		sum := -excess[i] * k.masses[i]
		for n := i + 1; n <= end; n++ {
			sum -= k.lower[n][i] * float64(impulses[n])
		}
		impulses[i] = float32(sum)
	}
	return impulses
}

func (k *block) apply(a, b *motion, impulses *[6]float32) {
	var force, torqueA, torqueB vec
	for i := range k.rows[:k.count] {
		r, by := &k.rows[i], impulses[i]
		force = force.Add(r.linear.Scale(by))
		torqueA, torqueB = torqueA.Add(r.angularA.Scale(by)), torqueB.Add(r.angularB.Scale(by))
	}
	a.velocity, a.spin = a.velocity.Sub(force.Mul(a.inverseMass)), a.spin.Sub(a.inverseInertia.Apply(torqueA))
	b.velocity, b.spin = b.velocity.Add(force.Mul(b.inverseMass)), b.spin.Add(b.inverseInertia.Apply(torqueB))
}
