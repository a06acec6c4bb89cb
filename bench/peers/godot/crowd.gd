# The "crowd" workload of docs/performance.md, with the character of ../../crowd.go. Arguments: --n=COUNT
#
# animation_ms is the time of sampling and blending the clips and of solving the skeletons, which is all engine code:
# the script makes two calls for each character.
extends SceneTree

const BONES = 40
const KEYS = 31
const WARM_UP = 3
const FRAMES = 20
var trees = []
var skeletons = []
var times = []

func parent_of(bone):
	return 0 if bone % 8 == 1 else bone - 1

func rest_of(bone):
	return Vector3(0.1 * cos(bone / 8), 0.1, 0.1 * sin(bone / 8))

func make_clip(swing):
	var clip = Animation.new()
	clip.length = 1
	clip.loop = true
	for bone in BONES:
		var track = clip.add_track(Animation.TYPE_TRANSFORM)
		clip.track_set_path(track, "Skeleton:bone%d" % bone)
		for key in KEYS:
			var time = key / (KEYS - 1.0)
			var wave = swing * sin(TAU * time + bone)
			clip.transform_track_insert_key(track, time, Vector3(0, 0.02 * wave, 0), Quat(Vector3.RIGHT, wave), Vector3.ONE * (1 + 0.02 * wave))
	return clip

func make_mesh():
	var tool_ = SurfaceTool.new()
	tool_.begin(Mesh.PRIMITIVE_TRIANGLES)
	var places = []
	for bone in BONES:
		places.append(rest_of(bone) + (places[parent_of(bone)] if bone > 0 else Vector3.ZERO))
		for corner in [Vector3(-0.05, 0, 0), Vector3(0, 0.1, 0), Vector3(0.05, 0, 0)]:
			tool_.add_bones([bone, max(parent_of(bone), 0), 0, 0])
			tool_.add_weights([0.75, 0.25, 0, 0])
			tool_.add_normal(Vector3.BACK)
			tool_.add_vertex(places[bone] + corner)
	return tool_.commit()

func _initialize():
	var n = 1000
	for arg in OS.get_cmdline_args():
		if arg.begins_with("--n="):
			n = int(arg.trim_prefix("--n="))
	var side = int(ceil(sqrt(n)))
	var mesh = make_mesh()
	var clips = {"walk": make_clip(0.3), "run": make_clip(0.6)}
	var graph = AnimationNodeBlendTree.new()
	graph.add_node("blend", AnimationNodeBlend2.new())
	for i in 2:
		var source = AnimationNodeAnimation.new()
		source.animation = clips.keys()[i]
		graph.add_node(source.animation, source)
		graph.connect_node("blend", i, source.animation)
	graph.connect_node("output", 0, "blend")
	for i in n:
		root.add_child(make_character(mesh, clips, graph, Vector3(2 * (i % side) - side, 0, 2 * (i / side) - side)))
		trees[i].set("parameters/blend/blend_amount", 0.1 + 0.8 * i / n)
	var camera = Camera.new()
	camera.fov = 60
	camera.far = 8 * side + 10
	camera.translation = Vector3(0, 2 * side + 2, 2 * side + 2)
	camera.rotation_degrees = Vector3(-45, 0, 0)
	root.add_child(camera)
	root.add_child(DirectionalLight.new())

func make_character(mesh, clips, graph, place):
	var character = Spatial.new()
	character.translation = place
	var skeleton = Skeleton.new()
	skeleton.name = "Skeleton"
	for bone in BONES:
		skeleton.add_bone("bone%d" % bone)
		skeleton.set_bone_parent(bone, parent_of(bone))
		skeleton.set_bone_rest(bone, Transform(Basis(), rest_of(bone)))
	var body = MeshInstance.new()
	body.mesh = mesh
	body.skeleton = ".."
	skeleton.add_child(body)
	var player = AnimationPlayer.new()
	player.name = "Player"
	for name in clips:
		player.add_animation(name, clips[name])
	var tree = AnimationTree.new()
	tree.tree_root = graph
	tree.anim_player = "../Player"
	tree.process_mode = AnimationTree.ANIMATION_PROCESS_MANUAL
	tree.active = true
	for child in [skeleton, player, tree]:
		character.add_child(child)
	trees.append(tree)
	skeletons.append(skeleton)
	return character

func _idle(_delta):
	var before = skeletons[0].get_bone_global_pose(BONES - 1)
	var began = OS.get_ticks_usec()
	for i in trees.size():
		trees[i].advance(float(i) / trees.size() if times.size() == 1 else 1.0 / 60)
		skeletons[i].get_bone_global_pose(0) # solves the skeleton now, and not at the end of the frame
	times.append((OS.get_ticks_usec() - began) / 1000.0)
	if times.size() != WARM_UP + FRAMES:
		return
	if skeletons[0].get_bone_global_pose(BONES - 1) == before:
		printerr("the bones do not move")
	else:
		var kept = times.slice(WARM_UP, times.size() - 1)
		kept.sort()
		print(to_json({"animation_ms": kept[kept.size() / 2], "draws": Performance.get_monitor(Performance.RENDER_DRAW_CALLS_IN_FRAME)}))
	quit()
