# The "scene" workload of docs/performance.md. --save writes user://level.scn; without it, loads and opens it.
extends SceneTree

const PATH = "user://level.scn"

func _initialize():
	if "--save" in OS.get_cmdline_args():
		save_level()
	else:
		load_level()
	quit()

func save_level():
	var level = Spatial.new()
	var mesh = CubeMesh.new()
	for g in 1000:
		var group = Spatial.new()
		group.name = "group%d" % g
		group.translation = Vector3(20 * (g % 32), 0, 20 * (g / 32))
		level.add_child(group)
		group.owner = level
		for i in 99:
			var cube = MeshInstance.new()
			cube.name = "cube%d" % i
			cube.mesh = mesh
			cube.translation = Vector3(2 * (i % 10), 0, 2 * (i / 10))
			group.add_child(cube)
			cube.owner = level
	var packed = PackedScene.new()
	packed.pack(level)
	ResourceSaver.save(PATH, packed)
	level.free()

func load_level():
	var start = OS.get_ticks_usec()
	var packed = load(PATH)
	var read = OS.get_ticks_usec()
	var level = packed.instance()
	var built = OS.get_ticks_usec()
	root.add_child(level)
	var opened = OS.get_ticks_usec()
	print(to_json({"ms": (opened - start) / 1000.0, "read_ms": (read - start) / 1000.0,
		"build_ms": (built - read) / 1000.0, "open_ms": (opened - built) / 1000.0}))
