import { Color, DoubleSide, Mesh, ShaderMaterial, Vector4, type BufferGeometry, type IUniform } from 'three';
import type { CloudLayer } from '../../core';

export interface CloudMesh {
  readonly mesh: Mesh;
  readonly show: (layer: CloudLayer) => void;
}

/** One cloud layer, whose density is channel `index` of a map. */
export function createCloudMesh(
  geometry: BufferGeometry,
  shaders: { readonly vertexShader: string; readonly fragmentShader: string },
  uniforms: Record<string, IUniform>,
  index: number,
): CloudMesh {
  const layerColour = { value: new Color() };
  const layerAltitude = { value: 0 };
  const channel = { value: new Vector4(0, 0, 0, 0).setComponent(index, 1) };
  const material = new ShaderMaterial({
    ...shaders,
    uniforms: { ...uniforms, layerColour, layerAltitude, channel },
    transparent: true,
    depthWrite: false,
    side: DoubleSide,
    forceSinglePass: true,
  });
  return {
    mesh: Object.assign(new Mesh(geometry, material), { frustumCulled: false }),
    show({ colour, altitudeMeters }) {
      layerColour.value.set(colour);
      layerAltitude.value = altitudeMeters;
    },
  };
}
