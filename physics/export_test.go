package physics

// Cooked reports whether the collider uses data that came with its scene.
func (c *MeshCollider) Cooked() bool {
	c.Refresh()
	return c.cooked != nil && c.record.owner.kitchen[c.cooked.recipe] == c.cooked
}
