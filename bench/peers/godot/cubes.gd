# The "cubes" workload of docs/performance.md. Arguments: --n=COUNT --mode=static|spin|away --frames=N
extends SceneTree

const WARM_UP = 3
var opts = {"n": "10000", "mode": "static", "frames": "20"}
var times = []
var last = 0

func _initialize():
	for arg in OS.get_cmdline_args():
		var pair = arg.trim_prefix("--").split("=")
		if pair.size() == 2:
			opts[pair[0]] = pair[1]
	var n = int(opts.n)
	var side = int(ceil(sqrt(n)))
	var mesh = CubeMesh.new()
	mesh.size = Vector3.ONE
	var materials = []
	for i in 8:
		var material = SpatialMaterial.new()
		material.albedo_color = Color.from_hsv(i / 8.0, 0.7, 0.9)
		materials.append(material)
	var spin = load("res://spin.gd")
	for i in n:
		var cube = MeshInstance.new()
		cube.mesh = mesh
		cube.material_override = materials[i % 8]
		cube.translation = Vector3(2 * (i % side) - side, 0, 2 * (i / side) - side)
		if opts.mode != "static":
			cube.set_script(spin)
		root.add_child(cube)
	var sun = DirectionalLight.new()
	sun.rotation_degrees = Vector3(-60, 30, 0)
	root.add_child(sun)
	var camera = Camera.new()
	camera.fov = 60
	camera.far = 4 * side
	camera.translation = Vector3(0, 2 * side, 0)
	camera.rotation_degrees = Vector3(90 if opts.mode == "away" else -90, 0, 0)
	root.add_child(camera)

func _idle(_delta):
	var now = OS.get_ticks_usec()
	if last != 0:
		times.append((now - last) / 1000.0)
	last = now
	if times.size() != WARM_UP + int(opts.frames):
		return
	var kept = times.slice(WARM_UP, times.size() - 1)
	kept.sort()
	print(to_json({"ms": kept[kept.size() / 2], "draws": Performance.get_monitor(Performance.RENDER_DRAW_CALLS_IN_FRAME)}))
	quit()
