"""Builds the Sandtable level that build.json describes. All of its numbers are in Unreal's axes and units.

Running it again replaces the actors that it made. The ground is a mesh, unless a landscape is selected: that is put in
place and given the material.
"""
import json
import math
import os
import re

import unreal

# A mesh with more copies than this becomes one instanced component, in which they have no names.
MAX_NAMED_COPIES = 200

FOLDER = os.path.dirname(os.path.abspath(__file__))
with open(os.path.join(FOLDER, "build.json"), encoding="utf-8") as file:
    LEVEL = json.load(file)
CONTENT = "/Game/Sandtable/Level_" + re.sub(r"[^A-Za-z0-9]+", "_", LEVEL["name"])[:40]

actors = unreal.get_editor_subsystem(unreal.EditorActorSubsystem)
tools = unreal.AssetToolsHelpers.get_asset_tools()
assets = unreal.EditorAssetLibrary
graph = unreal.MaterialEditingLibrary


def import_assets(path, asset_class):
    task = unreal.AssetImportTask()
    task.filename = os.path.join(FOLDER, path)
    task.destination_path = CONTENT + "/" + os.path.splitext(path)[0].replace("-", "_")
    task.automated = True
    task.replace_existing = True
    tools.import_asset_tasks([task])
    imported = [assets.load_asset(name) for name in assets.list_assets(task.destination_path)]
    found = [asset for asset in imported if isinstance(asset, asset_class)]
    if not found:
        raise RuntimeError(path + " was not imported. The Output Log says why.")
    return found


def node(material, node_class, inputs=None, **properties):
    made = graph.create_material_expression(material, node_class)
    made.set_editor_properties(properties)
    for pin, source in (inputs or {}).items():
        graph.connect_material_expressions(source, "", made, pin)
    return made


def matte_material(name, colour_of):
    if assets.does_asset_exist(CONTENT + "/" + name):
        material = assets.load_asset(CONTENT + "/" + name)
        graph.delete_all_material_expressions(material)
    else:
        material = tools.create_asset(name, CONTENT, unreal.Material, unreal.MaterialFactoryNew())
    roughness = node(material, unreal.MaterialExpressionConstant, r=1.0)
    graph.connect_material_property(roughness, "", unreal.MaterialProperty.MP_ROUGHNESS)
    graph.connect_material_property(colour_of(material), "", unreal.MaterialProperty.MP_BASE_COLOR)
    graph.layout_material_expressions(material)
    graph.recompile_material(material)
    return material


def ground_colour(material):
    """The sum of each layer's texture times its weight."""
    position = node(material, unreal.MaterialExpressionWorldPosition)
    place = node(material, unreal.MaterialExpressionComponentMask, {"": position}, r=True, g=True, b=False, a=False)
    total = node(material, unreal.MaterialExpressionConstant, r=0.0)
    for layer in LEVEL["materials"]:
        if not layer["weights"]:
            continue
        texture = import_assets(layer["texture"], unreal.Texture2D)[0]
        tile = node(material, unreal.MaterialExpressionConstant2Vector, r=layer["tileSize"][0], g=layer["tileSize"][1])
        uv = node(material, unreal.MaterialExpressionDivide, {"A": place, "B": tile})
        colour = node(material, unreal.MaterialExpressionTextureSample, {"UVs": uv}, texture=texture)
        weight = node(material, unreal.MaterialExpressionLandscapeLayerSample, parameter_name=layer["id"])
        share = node(material, unreal.MaterialExpressionMultiply, {"A": colour, "B": weight})
        total = node(material, unreal.MaterialExpressionAdd, {"A": total, "B": share})
        unreal.log("Landscape layer %s takes %s" % (layer["id"], os.path.join(FOLDER, layer["weights"])))
    return total


def transform_of(position, rotation=(0, 0, 0, 1), scale=(1, 1, 1)):
    return unreal.Transform(unreal.Vector(*position), unreal.Quat(*rotation).rotator(), unreal.Vector(*scale))


def spawn(actor_class, label, group, transform):
    actor = actors.spawn_actor_from_class(actor_class, unreal.Vector())
    actor.set_actor_transform(transform, False, False)
    actor.set_actor_label(label)
    actor.set_folder_path("Sandtable/" + group)
    actor.tags = [CONTENT]
    return actor


def add_instanced_component(actor):
    subobjects = unreal.get_engine_subsystem(unreal.SubobjectDataSubsystem)
    root = subobjects.k2_gather_subobject_data_for_instance(actor)[0]
    component_class = unreal.HierarchicalInstancedStaticMeshComponent
    subobjects.add_new_subobject(unreal.AddNewSubobjectParams(parent_handle=root, new_class=component_class))
    return actor.get_component_by_class(component_class)


def build_copies(placed, vertex_colours):
    numbers = placed["transforms"]
    rows = [numbers[at:at + 10] for at in range(0, len(numbers), 10)]
    transforms = [transform_of(row[:3], row[3:7], row[7:]) for row in rows]
    for mesh in import_assets(placed["file"], unreal.StaticMesh):
        if placed["isVertexColoured"]:
            mesh.set_material(0, vertex_colours)
        if placed["isGround"]:
            collision = unreal.CollisionTraceFlag.CTF_USE_COMPLEX_AS_SIMPLE
            mesh.get_editor_property("body_setup").set_editor_property("collision_trace_flag", collision)
        if len(transforms) <= MAX_NAMED_COPIES:
            for name, transform in zip(placed["names"], transforms):
                spawn(unreal.StaticMeshActor, name, "Meshes", transform).static_mesh_component.set_static_mesh(mesh)
        else:
            component = add_instanced_component(spawn(unreal.StaticMeshActor, placed["name"], "Meshes", unreal.Transform()))
            component.set_static_mesh(mesh)
            component.add_instances(transforms, False)


def build_marker(marker):
    is_camera = marker["kind"] == "camera"
    transform = transform_of(marker["position"], marker["rotation"])
    actor = spawn(unreal.CameraActor if is_camera else unreal.TargetPoint, marker["name"], "Markers", transform)
    if is_camera:
        # Unreal's field of view runs from side to side, and its cameras start at 16:9.
        half_width = math.tan(math.radians(marker["fovDegrees"]) / 2) * 16 / 9
        actor.camera_component.set_field_of_view(math.degrees(2 * math.atan(half_width)))
    for at in range(0, len(marker["route"]), 3):
        label = "%s route %d" % (marker["name"], at // 3 + 1)
        spawn(unreal.TargetPoint, label, "Markers", transform_of(marker["route"][at:at + 3]))


def linear_colour(displayed):
    return unreal.LinearColor(*[c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in displayed], 1.0)


def build_light(sun, fog):
    light = spawn(unreal.DirectionalLight, "Sun", "Light", transform_of((0, 0, 0), sun["rotation"])).light_component
    light.set_editor_property("intensity", math.pi * sun["intensity"])
    light.set_mobility(unreal.ComponentMobility.MOVABLE)
    light.set_light_color(linear_colour(sun["colour"]))
    if fog["mode"]:
        spawn(unreal.ExponentialHeightFog, "Fog", "Light", unreal.Transform()).component.set_editor_properties({
            "fog_density": fog["density"],
            "fog_height_falloff": 0.001,
            "fog_max_opacity": fog["maxOpacity"],
            "start_distance": fog["start"],
            "fog_inscattering_luminance": linear_colour(fog["colour"]),
        })


def build():
    landscapes = [actor for actor in actors.get_selected_level_actors() if isinstance(actor, unreal.Landscape)]
    actors.destroy_actors([actor for actor in actors.get_all_level_actors() if actor.actor_has_tag(CONTENT)])
    ground = matte_material("M_Ground", ground_colour)
    for landscape in landscapes:
        terrain = LEVEL["terrain"]
        landscape.set_actor_transform(transform_of(terrain["corner"], scale=terrain["scale"]), False, False)
        landscape.set_editor_property("landscape_material", ground)
    vertex_colours = matte_material("M_VertexColours", lambda made: node(made, unreal.MaterialExpressionVertexColor))
    for placed in LEVEL["meshes"]:
        if not (placed["isGround"] and landscapes):
            build_copies(placed, vertex_colours)
    for marker in LEVEL["markers"]:
        build_marker(marker)
    build_light(LEVEL["sun"], LEVEL["fog"])
    assets.save_directory(CONTENT)


build()
