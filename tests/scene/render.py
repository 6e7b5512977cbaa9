# Imports a scene into Blender, lists its objects, and renders it from its cameras.
# blender -b --factory-startup -P render.py -- SCENE.glb OUT_FOLDER WIDTH HEIGHT SAMPLES [CAMERA...]
import json
import math
import sys

import bpy
import numpy

path, folder, width, height, samples, *cameras = sys.argv[sys.argv.index('--') + 1:]
bpy.ops.wm.read_factory_settings(use_empty=True)
# Debian 12 pairs Blender 3.4 with numpy 1.24, under which its importer cannot take the normals of any file.
bpy.ops.import_scene.gltf(filepath=path, import_shading='SMOOTH' if numpy.__version__.startswith('1.24') else 'NORMALS')
bpy.context.view_layer.update()
scene = bpy.context.scene

objects = {
    each.name: {'type': each.type, 'data': each.data and each.data.name, 'place': list(each.matrix_world.translation)}
    for each in scene.objects
}
with open(f'{folder}/objects.json', 'w') as file:
    json.dump(objects, file)

# glTF has no ambient light, so the world takes it from the sun's extras.
sun = scene.objects['Sun']
scene.world = bpy.data.worlds.new('Sky')
scene.world.color = [channel * sun['ambientLux'] / 683 / math.pi for channel in sun['ambientAbove']]

scene.render.engine = 'CYCLES'
scene.cycles.samples = int(samples)
scene.cycles.use_denoising = False
scene.view_settings.view_transform = 'Standard'
scene.render.resolution_x = int(width)
scene.render.resolution_y = int(height)
for name in cameras:
    scene.camera = next(each for each in scene.objects if each.type == 'CAMERA' and each.data.name == name)
    scene.render.filepath = f'{folder}/{name}.png'
    bpy.ops.render.render(write_still=True)
