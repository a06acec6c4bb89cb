package asset_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/asset"
	"github.com/kodiak3d/kodiak/gfx"
)

func ExampleHold() {
	files := fstest.MapFS{"rock.obj": {Data: []byte("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")}}
	app, err := kodiak.NewApp(kodiak.Config{NoGraphics: true, Assets: files, NoMeshCache: true}, nil)
	if err != nil {
		log.Fatal(err)
	}
	defer app.Close()
	assets := app.World().Assets()

	rock := asset.Load[gfx.Mesh](assets, "rock.obj")
	hold := asset.Hold(rock) // no component has the handle
	defer hold.Release()
	fmt.Println(rock.State())

	fmt.Println(assets.Wait(context.Background()))
	fmt.Println(rock.State(), rock.Get().TriangleCount())
	// Output:
	// loading
	// <nil>
	// ready 1
}
