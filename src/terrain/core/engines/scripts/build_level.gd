# Builds the Sandtable level that build.json describes. All of its numbers are in Godot's axes and units.
@tool
extends Node3D

# A mesh with more copies than this becomes one MultiMesh, in which they have no names.
const MAX_NAMED_COPIES = 200
const HOLE_BIT = 4

@export_tool_button("Build level") var build_button = build

var folder: String


func build() -> void:
	folder = get_script().resource_path.get_base_dir()
	if get_child_count() > 0 or DirAccess.dir_exists_absolute(folder.path_join("terrain_data")):
		push_error("The level is built. To build it again, delete this node's children and terrain_data.")
		return
	var level: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(folder.path_join("build.json")))
	build_terrain(level.terrain, level.materials)
	for placed in level.meshes:
		build_copies(placed)
	for marker in level.markers:
		build_marker(marker)
	build_light(level.sun, level.fog)


func add(parent: Node, node: Node, label: String) -> Node:
	node.name = label if label else "Unnamed"
	parent.add_child(node, true)
	node.owner = owner if owner else self
	return node


func vector_at(numbers: Array, at: int) -> Vector3:
	return Vector3(numbers[at], numbers[at + 1], numbers[at + 2])


func basis_at(numbers: Array, at: int) -> Basis:
	return Basis(Quaternion(numbers[at], numbers[at + 1], numbers[at + 2], numbers[at + 3]).normalized())


func transform_of(placed: Dictionary, index: int) -> Transform3D:
	var scaling := Basis.from_scale(vector_at(placed.transforms, 10 * index + 7))
	return Transform3D(basis_at(placed.transforms, 10 * index + 3) * scaling, vector_at(placed.transforms, 10 * index))


func colour_of(parts: Array) -> Color:
	return Color(parts[0], parts[1], parts[2])


func build_terrain(settings: Dictionary, materials: Array) -> void:
	var size := Vector2i(int(settings["size"][0]), int(settings["size"][1]))
	var height_range := Vector2(settings.heightRange[0], settings.heightRange[1])
	var ignore_cache := ResourceLoader.CACHE_MODE_IGNORE
	var heights := Terrain3DUtil.load_image(folder.path_join("heightmap.r16"), ignore_cache, height_range, size)
	var level_control := Terrain3DUtil.load_image(folder.path_join("control.exr"))
	level_control.convert(Image.FORMAT_RF)

	# Regions are whole, so whatever they have beyond the level becomes a hole.
	var region_size := int(settings.regionSize)
	var whole := Vector2i((Vector2(size) / region_size).ceil()) * region_size
	var holes := PackedInt32Array()
	holes.resize(whole.x * whole.y)
	holes.fill(HOLE_BIT)
	var control := Image.create_from_data(whole.x, whole.y, false, Image.FORMAT_RF, holes.to_byte_array())
	control.blit_rect(level_control, Rect2i(Vector2i.ZERO, size), Vector2i.ZERO)
	heights.crop(whole.x, whole.y)
	# A colour map multiplies the textures, so it is used only where it takes their place.
	var colours: Image = null
	if settings.hasOwnColours:
		colours = Terrain3DUtil.load_image(folder.path_join("colours.png"))
		colours.crop(whole.x, whole.y)

	var terrain := Terrain3D.new()
	add(self, terrain, "Terrain3D")
	terrain.region_size = region_size
	terrain.material.world_background = Terrain3DMaterial.NONE
	terrain.material.show_colormap = settings.hasOwnColours
	terrain.assets = Terrain3DAssets.new()
	terrain.assets.set_texture_list(texture_assets_of(materials))
	var corner := Vector3(settings.importPosition[0], 0, settings.importPosition[1])
	terrain.data.import_images([heights, control, colours], corner, 0.0, 1.0)
	terrain.vertex_spacing = settings.vertexSpacing
	DirAccess.make_dir_absolute(folder.path_join("terrain_data"))
	terrain.data_directory = folder.path_join("terrain_data")
	terrain.data.save_directory(terrain.data_directory)


func texture_assets_of(materials: Array) -> Array[Terrain3DTextureAsset]:
	var images: Array[Image] = []
	var side := 0
	for material in materials:
		images.append(Terrain3DUtil.load_image(folder.path_join(material.texture)))
		side = maxi(side, images.back().get_width())
	var assets: Array[Terrain3DTextureAsset] = []
	for index in materials.size():
		# All of a terrain's textures must have one size and format.
		images[index].convert(Image.FORMAT_RGBA8)
		images[index].resize(side, side)
		images[index].generate_mipmaps()
		var texture := ImageTexture.create_from_image(images[index])
		var path := folder.path_join(materials[index].texture).get_basename() + ".res"
		ResourceSaver.save(texture, path, ResourceSaver.FLAG_COMPRESS)
		texture.take_over_path(path)
		var asset := Terrain3DTextureAsset.new()
		asset.id = index
		asset.albedo_texture = texture
		asset.name = materials[index].name
		asset.uv_scale = 1.0 / materials[index].tileSize[0]
		assets.append(asset)
	return assets


func build_copies(placed: Dictionary) -> void:
	var scene: PackedScene = load(folder.path_join(placed.file))
	var group := add(self, Node3D.new(), placed.name)
	var count: int = placed.names.size()
	if count <= MAX_NAMED_COPIES:
		for index in count:
			var copy: Node3D = scene.instantiate()
			copy.transform = transform_of(placed, index)
			add(group, copy, placed.names[index])
		return
	var model := scene.instantiate()
	for part in model.find_children("*", "MeshInstance3D", true, false):
		var copies := MultiMeshInstance3D.new()
		copies.multimesh = MultiMesh.new()
		copies.multimesh.transform_format = MultiMesh.TRANSFORM_3D
		copies.multimesh.mesh = part.mesh
		copies.multimesh.instance_count = count
		for index in count:
			copies.multimesh.set_instance_transform(index, transform_of(placed, index))
		add(group, copies, part.name)
	model.free()


func build_marker(marker: Dictionary) -> void:
	var node: Node3D = ClassDB.instantiate("Camera3D" if marker.kind == "camera" else "Marker3D")
	node.transform = Transform3D(basis_at(marker.rotation, 0), vector_at(marker.position, 0))
	if marker.kind == "camera":
		node.set("fov", marker.fovDegrees)
	add(self, node, marker.name)
	if marker.route.is_empty():
		return
	var route := Path3D.new()
	route.curve = Curve3D.new()
	for at in range(0, marker.route.size(), 3):
		route.curve.add_point(vector_at(marker.route, at))
	add(self, route, marker.name + " route")


func build_light(sun: Dictionary, fog: Dictionary) -> void:
	var light := DirectionalLight3D.new()
	light.basis = basis_at(sun.rotation, 0)
	light.light_color = colour_of(sun.colour)
	light.light_energy = sun.intensity
	light.shadow_enabled = true
	add(self, light, "Sun")
	var environment := Environment.new()
	environment.background_mode = Environment.BG_SKY
	environment.sky = Sky.new()
	environment.sky.sky_material = ProceduralSkyMaterial.new()
	environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	environment.ambient_light_color = colour_of(sun.ambient)
	if fog.mode:
		environment.fog_enabled = true
		environment.fog_mode = Environment.FOG_MODE_DEPTH
		environment.fog_light_color = colour_of(fog.colour)
		environment.fog_density = fog.density
		environment.fog_depth_begin = fog.start
		environment.fog_depth_end = fog.end
		environment.fog_depth_curve = fog.curve
		environment.fog_sky_affect = 0.0
	var world := WorldEnvironment.new()
	world.environment = environment
	add(self, world, "Environment")
