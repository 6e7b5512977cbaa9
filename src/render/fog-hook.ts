import { Fog, ShaderChunk, SRGBColorSpace, type Scene } from 'three';
import type { Atmosphere, FogLine } from '../atmosphere/core';

/**
 * Gives every material in the scene Oni's fog, with nothing to opt into. three's own chunk uses a smoothstep on eye
 * depth, so it is replaced, and its two uniforms carry a FogLine instead. The chunk runs after the conversion to
 * display colour, which is where Oni mixes. Changing the fog only sets uniforms, and compiles nothing.
 */
export function hookFog(scene: Scene): (colour: Atmosphere, line: FogLine) => void {
  ShaderChunk.fog_fragment = /* glsl */ `
    #ifdef USE_FOG
      gl_FragColor.rgb = mix(saturate(gl_FragColor.rgb), fogColor, saturate(fogNear + fogFar / vFogDepth));
    #endif`;
  const fog = new Fog(0);
  scene.fog = fog;
  return ({ red, green, blue }, { atInfinity, perInverseMeter }) => {
    fog.color.setRGB(red, green, blue, SRGBColorSpace);
    fog.near = atInfinity;
    fog.far = perInverseMeter;
  };
}
