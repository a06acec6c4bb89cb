package render

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kodiak3d/kodiak/geom"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/render/shaders"
	"github.com/kodiak3d/kodiak/internal/scenequeue"
)

// lookingAt returns a camera with a perspective of about 60 degrees.
func lookingAt(target, from geom.Vec3) scenequeue.Camera {
	c := flatCamera()
	c.View, _ = geom.TRS(from, geom.LookRotation(target.Sub(from), geom.Up()), geom.Splat(1)).Inverse()
	c.Position, c.Projection = from, geom.Perspective(1, 1, 200, 0.1)
	return c
}

// lampsAt is fromLamps in lighting.glsl: the lamps that are listed for a point, or false if it is out of view.
func (c *clusters) lampsAt(v *view, point geom.Vec3) ([]uint32, bool) {
	u, p := &v.uniform, point.Sub(v.camera.Position)
	clip := u.toClip.MulVec4(vec4(p, 1))
	if max(geom.Abs(clip.X), geom.Abs(clip.Y), clip.Z) >= clip.W || clip.Z < 0 {
		return nil, false
	}
	x := float32(v.area.X) + (1+clip.X/clip.W)/2*float32(v.area.Width)
	y := float32(v.area.Y) + (1-clip.Y/clip.W)/2*float32(v.area.Height)
	depth := max(p.Dot(u.forward.XYZ())*u.slices.X+u.slices.Y, 0)
	column, row := min(int32(x*u.tiles.X+u.tiles.Z), u.grid[0]-1), min(int32(y*u.tiles.Y+u.tiles.W), u.grid[1]-1)
	slice := min(int32(float32(math.Log2(float64(1+depth)))*u.slices.Z), u.grid[2]-1)
	words := c.words[u.grid[3]:]
	word := words[(slice*u.grid[1]+row)*u.grid[0]+column]
	list, count := []uint32{word}, word>>30
	if count == 0 {
		list, count = words[word>>8:], word&0xff
	}
	lamps := make([]uint32, count)
	for i := range lamps {
		lamps[i] = list[i/3] >> (i % 3 * 10) & 1023
	}
	return lamps, true
}

func TestClustersListEveryLampThatReachesAPointAndFewOthers(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	around := func(radius float32) geom.Vec3 {
		return geom.V3(random.Float32(), random.Float32(), random.Float32()).Sub(geom.Splat(0.5)).Scale(2 * radius)
	}
	var c clusters
	var listed, reaching int
	for round := range 24 {
		camera := lookingAt(around(5), around(25))
		if round%3 == 1 {
			camera.Projection = geom.Orthographic(40, 30, 100, -5)
		}
		if round%2 == 1 {
			camera.Viewport = geom.Rect{X: 0.3, Y: -0.2, W: 1, H: 0.9}
		} else {
			c.reset()
		}
		v, _ := newView(&camera, 300, 200)
		v.switches = shaders.Lamps
		lamps := make([]geom.Sphere, 10<<(round%4*2))
		for i := range lamps {
			lamps[i] = geom.Sphere{Center: around(25), Radius: 0.5 + 4*random.Float32()}
		}
		if c.add(&v, lamps) {
			t.Fatalf("round %d: a cluster is overfull", round)
		}
		for range 2000 {
			near := lamps[random.IntN(len(lamps))]
			point := near.Center.Add(around(near.Radius))
			list, inView := c.lampsAt(&v, point)
			listed += len(list)
			for i, lamp := range lamps {
				if inView && point.Dist(lamp.Center) < 0.999*lamp.Radius {
					if reaching++; !slices.Contains(list, uint32(i)) {
						t.Fatalf("round %d: lamp %d reaches %v and is not in %v", round, i, point, list)
					}
				}
			}
		}
	}
	if reaching < 10_000 || listed > 3*reaching {
		t.Errorf("%d lamps were listed where %d reach", listed, reaching)
	}
}

func TestEachOfManyLampsLightsItsOwnPlace(t *testing.T) {
	r := newGPURig(t)
	r.frame.Width, r.frame.Height = 170, 170
	r.frame.Cameras[0].Projection = geom.Perspective(math.Pi/2, 1, 100, 0.1)
	r.add(r.mesh(square(10)), r.material(matt), at(0, 0, 0))
	for i := range 17 * 17 {
		place := geom.V3(float32(i%17*10+5)+0.5, float32(i/17*10+5)-0.5, 0).Scale(20.0 / 170).Add(geom.V3(-10, -10, 0.5))
		color := geom.HSV(float32(i)/7, 0.5, 0.8).Scale(math.Pi * 0.25 / (1 - 1.0/16))
		r.frame.Lights = append(r.frame.Lights, scenequeue.Light{Kind: gfx.PointLight, Color: color, Position: place, Range: 1})
	}
	s := r.shoot().within(3)
	for i := range 17 * 17 {
		s.expectPixel(fmt.Sprint("lamp ", i), i%17*10+5, 165-i/17*10, geom.HSV(float32(i)/7, 0.5, 0.8))
	}
}

// Lamps with no Range reach tens of metres, so a hundred of them are in every cluster.
func TestLampsThatReachEverywhereTakeLittleRoom(t *testing.T) {
	camera := lookingAt(geom.Vec3{}, geom.V3(0, 5, 20))
	v, _ := newView(&camera, 300, 200)
	v.switches = shaders.Lamps
	lamps := make([]geom.Sphere, 100)
	for i := range lamps {
		lamps[i] = geom.Sphere{Center: geom.V3(float32(i%10), 2, float32(i/10)), Radius: 80}
	}
	var c clusters
	overfull := c.add(&v, lamps)
	list, _ := c.lampsAt(&v, geom.V3(3, 0, 4))
	if overfull || len(slices.Compact(list)) != len(lamps) || len(c.words) > 128<<10 {
		t.Errorf("%d words list %d lamps at a point; overfull: %v", len(c.words), len(list), overfull)
	}
}
