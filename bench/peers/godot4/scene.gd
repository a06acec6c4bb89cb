# The "scene" workload of docs/performance.md. --save writes user://level.scn; without it, loads and opens it.
extends SceneTree

const PATH = "user://level.scn"

func _process(_delta):
	if "--save" in OS.get_cmdline_user_args():
		save_level()
	else:
		load_level()
	return true

func save_level():
	var level = Node3D.new()
	var mesh = BoxMesh.new()
	for g in 1000:
		var group = Node3D.new()
		group.name = "group%d" % g
		group.position = Vector3(20 * (g % 32), 0, 20 * (g / 32))
		level.add_child(group)
		group.owner = level
		for i in 99:
			var cube = MeshInstance3D.new()
			cube.name = "cube%d" % i
			cube.mesh = mesh
			cube.position = Vector3(2 * (i % 10), 0, 2 * (i / 10))
			group.add_child(cube)
			cube.owner = level
	var packed = PackedScene.new()
	packed.pack(level)
	ResourceSaver.save(packed, PATH)
	level.free()

func load_level():
	var start = Time.get_ticks_usec()
	var packed = load(PATH)
	var read = Time.get_ticks_usec()
	var level = packed.instantiate()
	var built = Time.get_ticks_usec()
	root.add_child(level)
	var opened = Time.get_ticks_usec()
	print(JSON.stringify({"ms": (opened - start) / 1000.0, "read_ms": (read - start) / 1000.0,
		"build_ms": (built - read) / 1000.0, "open_ms": (opened - built) / 1000.0}))
