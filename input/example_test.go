package input_test

import (
	"fmt"
	"log"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/input"
)

// world stands in for a running game, where w.Input() gives the State and the engine starts each frame.
func world() (in *input.State, nextFrame func()) {
	g := newGame()
	return g.State, func() { g.frame() }
}

func Example() {
	in, nextFrame := world()
	in.Bind("jump", input.KeySpace, input.PadSouth)
	in.Bind("move", input.WASD(), input.LeftStick())

	in.Inject().Press(input.KeyW)
	in.Inject().Tap(input.PadSouth)
	for range 2 {
		nextFrame()
		fmt.Println(in.Action("move").Vector(), in.Action("jump").Pressed())
	}
	// Output:
	// {0 1} true
	// {0 1} false
}

// A rebinding screen waits for the player to press something, and then saves the choice.
func ExampleState_AnyPressed() {
	in, nextFrame := world()
	jump := in.Bind("jump", input.KeySpace, input.PadSouth)

	in.Inject().Tap(input.MouseRight)
	nextFrame()
	if c, ok := in.AnyPressed(); ok && c != input.KeyEscape {
		jump.Rebind(input.KeySpace, c)
	}
	fmt.Printf("%s", in.SaveBindings())
	// Output:
	// {
	//   "jump": ["MouseRight","PadSouth"]
	// }
}

func ExampleState_LoadBindings() {
	in, _ := world()
	in.Bind("jump", input.KeySpace)
	in.Bind("fire", input.MouseLeft)

	unknown, err := in.LoadBindings([]byte(`{"jump": ["J", "PadNorth"], "fly": ["F"]}`))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(in.Action("jump").Bindings(), in.Action("fire").Bindings(), unknown)
	// Output: [J PadNorth] [MouseLeft] [fly]
}

func ExamplePad_Action() {
	in, nextFrame := world()
	in.Bind("move", input.LeftStick(), input.DPad())

	in.Inject().Pad(0).Press(input.PadLeft)
	in.Inject().Pad(1).LeftStick(geom.V2(0, 1))
	nextFrame()
	for player := range input.MaxPads {
		if pad := in.Pad(player); pad.Connected() {
			fmt.Println(player, pad.Action("move").Vector())
		}
	}
	// Output:
	// 0 {-1 0}
	// 1 {0 1}
}
