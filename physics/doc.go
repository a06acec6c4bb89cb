// Package physics makes objects solid, lets them fall, and answers questions about what is where.
//
//	crate := w.Spawn("crate")
//	kodiak.Add(crate, physics.BoxCollider{})       // the shape: by itself it never moves
//	kodiak.Add(crate, physics.Rigidbody{Mass: 20}) // now it falls, and can be pushed
//
// A collider belongs to the nearest [Rigidbody] or [CharacterController] on its object or above it, and is static
// if there is none. The world steps once after each round of FixedUpdate, on all cores, and gives the same result on
// any number of them.
//
// Transforms may be moved by hand at any time, and queries see that at once. Fields may be assigned at any time too,
// and count from the next step; see [Collider] for worlds with very many colliders. A value that makes no sense,
// such as NaN, is logged and left out, and never reaches another body.
//
// Only the game thread may call anything in this package.
package physics

import (
	"reflect"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/internal/store"
)

func init() {
	kodiak.Register[BoxCollider]("BoxCollider")
	kodiak.Register[SphereCollider]("SphereCollider")
	kodiak.Register[CapsuleCollider]("CapsuleCollider")
	kodiak.Register[MeshCollider]("MeshCollider")
	kodiak.Register[Rigidbody]("Rigidbody")
	kodiak.Register[CharacterController]("CharacterController")
	kodiak.Register[FixedJoint]("FixedJoint")
	kodiak.Register[HingeJoint]("HingeJoint")
	kodiak.Register[DistanceJoint]("DistanceJoint")
	store.SetPreparer(reflect.TypeFor[BoxCollider](), prepareColliders)
	store.SetPreparer(reflect.TypeFor[SphereCollider](), prepareColliders)
	store.SetPreparer(reflect.TypeFor[CapsuleCollider](), prepareColliders)
	store.SetPreparer(reflect.TypeFor[MeshCollider](), prepareColliders)
}
