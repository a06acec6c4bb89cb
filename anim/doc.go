// Package anim plays a model's clips on its nodes, skins and morph targets.
//
//	knight := w.SpawnModel(asset.Load[gfx.Model](w.Assets(), "knight.glb"))
//	a := kodiak.Add(knight, anim.Animator{}).Get()
//	a.Play("Idle") // the model need not have loaded
//	...
//	a.CrossFade("Run", 0.2)
//
// Animation runs once a frame, after every Update and before the first LateUpdate. It takes up what the game has
// asked for, lets state machines change state, moves time on, applies root motion, moves the objects that follow the
// pose, and sends events. Skins are posed later, and only if they may be seen.
//
// Names come from files, so a wrong one never ends the game: what was playing plays on, and the log and
// [Animator.Err] list the names that there are.
package anim
