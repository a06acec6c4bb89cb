package render

import (
	"testing"

	"github.com/kodiak3d/kodiak/internal/scenequeue"
)

func renderTexture(side int) *scenequeue.Texture {
	return &scenequeue.Texture{Width: side, Height: side, Target: true, Mips: [][]byte{make([]byte, 4*side*side)}}
}

func TestACameraDrawsIntoATextureThatItMaySeeItself(t *testing.T) {
	for _, q := range []scenequeue.Quality{{}, best} {
		r := newGPURig(t)
		r.frame.Quality = q
		texture, inner := r.texture(renderTexture(32)), flatCamera()
		inner.Target, inner.Background, r.frame.Cameras[0].Background = texture, green, blue
		r.frame.Cameras = append([]scenequeue.Camera{inner}, r.frame.Cameras...)
		mesh := r.mesh(square(0.5))
		r.add(mesh, r.material(unlit(white), texture), at(0.5, 0.5, 0))
		r.add(mesh, r.material(unlit(red)), at(-0.5, 0.5, 0))
		s := r.shoot()
		s.expect("the screen's top left", 0.25, 0.75, red)
		s.expect("its bottom", 0.5, 0.25, green)
		s.expect("the screen within it, as it was", 0.75, 0.75, black)
		s.expect("around it", 0, -0.5, blue)
		r.shoot().expect("a frame later", 0.75, 0.625, green)
	}
}

func TestWhatATextureNeededGoesWithIt(t *testing.T) {
	r, _ := newFakeRig(t, Options{})
	r.frame.Cameras = append(r.frame.Cameras, flatCamera())
	r.turnEverythingOn()
	for range ringSize {
		r.draw()
	}
	r.must(r.Idle())
	before := r.Memory().Used
	r.lightWith(picture(1, 0))
	r.frame.Cameras[0].Target = r.texture(renderTexture(64))
	r.draw()
	r.Free(r.frame.Cameras[0].Target)
	r.Free(r.frame.Environment.Panorama)
	if r.must(r.Idle()); r.Memory().Used != before {
		t.Errorf("memory went from %d to %d bytes", before, r.Memory().Used)
	}
	r.draw() // with ids that name nothing
}
