import { BoxGeometry, InstancedMesh, MeshLambertMaterial, Object3D, type Matrix4 } from 'three';
import { markAsScenery } from '../../render/scenery';
import { patchMaterial, setFeatures } from '../../render/materials';
import { yawOf } from '../../render/shapes';
import type { Stage, View } from '../../render/stage';
import type { Terrain } from '../../terrain/core';
import { BOX_COLOUR, boxHeights, MAX_BOXES, type Box } from '../core';
import { createSight, withSightFade } from './sight-fade';

/** Takes the unit cube around the origin to where the box stands. */
export function boxMatrix(terrain: Terrain, box: Box): Matrix4 {
  const stand = new Object3D();
  const { bottomMeters, topMeters } = boxHeights(terrain, box);
  stand.position.set(box.x, (bottomMeters + topMeters) / 2, box.z);
  stand.rotation.y = yawOf(box.headingDegrees);
  stand.scale.set(box.widthMeters, topMeters - bottomMeters, box.depthMeters);
  stand.updateMatrix();
  return stand.matrix;
}

/** Boxes for blocking out, ruled in metres from a top corner. */
export function createBoxesView({ scene, terrainUniforms }: Stage): View {
  const sight = createSight();
  const material = patchMaterial(new MeshLambertMaterial({ color: BOX_COLOUR }), {
    uniforms: { ...terrainUniforms, ...sight.uniforms },
    declarations: 'varying vec3 vMeters, vFace;',
    vertex: {
      begin_vertex:
        'vFace = abs(normal); vMeters = (0.5 - position) * vec3(length(instanceMatrix[0]), length(instanceMatrix[1]), length(instanceMatrix[2]));',
    },
    fragment: {
      color_fragment: /* glsl */ `
        vec3 perPixel = max(fwidth(vMeters), 1e-5);
        vec3 lines = saturate(1.0 - abs(fract(vMeters + 0.5) - 0.5) / perPixel) * (1.0 - vFace) * smoothstep(0.35, 0.1, perPixel);
        diffuseColor.rgb = mix(diffuseColor.rgb, vec3(1.0, 0.9, 0.75), 0.55 * max3(lines));`,
      lights_fragment_end: 'reflectedLight.indirectDiffuse += 0.12 * diffuseColor.rgb;',
    },
  });
  const mesh = Object.assign(new InstancedMesh(new BoxGeometry(), withSightFade(material), MAX_BOXES), {
    castShadow: true,
    frustumCulled: false,
  });
  markAsScenery(mesh);
  scene.add(mesh);
  let shown: { boxes: readonly Box[]; terrain: Terrain } | undefined;

  return (frame) => {
    const { terrain } = frame.level;
    const { boxes } = frame.level.placement;
    setFeatures(material, { FADES: sight.sync(frame) });
    if (shown?.boxes === boxes && shown.terrain === terrain) return;
    shown = { boxes, terrain };
    boxes.forEach((box, index) => mesh.setMatrixAt(index, boxMatrix(terrain, box)));
    Object.assign(mesh, { count: boxes.length, visible: boxes.length > 0 });
    if (mesh.visible) mesh.instanceMatrix.needsUpdate = true;
  };
}
