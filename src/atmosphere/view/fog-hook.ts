import { Fog, FogExp2, Matrix4, ShaderChunk, ShaderLib, SRGBColorSpace, UniformsLib, Vector3 } from 'three';
import { axesOf, tanHalfFov, type CameraPose } from '../../common/camera';
import type { Stage, View } from '../../render/stage';
import { cameraOf } from '../../store';
import { fogLineOf, metersTo, NO_FOG } from '../core';
import { lookOf } from '../model';

const FRAGMENT = /* glsl */ `
  #ifdef FOG_EXP2
    float fogDepth = max(-vFogEye.z, 1e-3);
    // Only what is inside the frustum of the fog's camera is fogged.
    vec2 fogSides = step(abs(vFogEye.xy), fogDepth * fogCone.zw);
    float fogInside = fogSides.x * fogSides.y;
    float fogAmount = saturate(fogCone.x + fogCone.y / fogDepth);
    gl_FragColor.rgb = mix(saturate(gl_FragColor.rgb), fogColor, fogAmount * fogInside * step(fogDepth, fogMarks.w));
    // A line is drawn where each of the four planes cuts the surface. The matrix holds their four colours.
    vec4 fogLines = fogInside * saturate(2.0 - abs(fogMarks - fogDepth) / max(fwidth(fogDepth), 1e-6));
    vec3 fogInk = mat4x3(0.56, 0.86, 0.63, 1.0, 0.82, 0.49, 1.0, 0.55, 0.5, 0.42, 0.76, 1.0) * fogLines;
    float fogCover = dot(fogLines, vec4(1.0));
    gl_FragColor.rgb = mix(gl_FragColor.rgb, fogInk / max(fogCover, 1e-4), saturate(fogCover));
  #elif defined(USE_FOG)
    gl_FragColor.rgb = mix(saturate(gl_FragColor.rgb), fogColor, saturate(fogNear + fogFar / vFogDepth));
  #endif`;

const withGuides = (code: string): string => `\n#ifdef FOG_EXP2\n${code}\n#endif\n`;

function viewMatrixOf(pose: CameraPose): Matrix4 {
  const { right, up, forward } = axesOf(pose);
  return new Matrix4()
    .makeBasis(new Vector3().copy(right), new Vector3().copy(up), new Vector3().copy(forward).negate())
    .setPosition(pose.x, pose.y, pose.z)
    .invert();
}

/**
 * Gives every material in the scene Oni's fog, with nothing to opt into. three's own chunk uses a smoothstep on eye
 * depth, so it is replaced, and its two uniforms carry a FogLine instead. The chunk runs after the conversion to
 * display colour, which is where Oni mixes. Changing the fog only sets uniforms, and compiles nothing.
 *
 * three builds other programs for its other kind of fog. Those draw the fog's planes, and the fog of a camera that is
 * seen from outside, so that the usual ones do not pay for that.
 */
export function hookFog({ scene, camera }: Stage): View {
  // three copies each material's uniforms, but not what is in a typed array, so all materials share these.
  const guides = {
    /** From the space of the picture to that of the camera whose fog it is. */
    fogEye: { value: new Float32Array(16) },
    /** The FogLine, and the slopes of the frustum's sides. */
    fogCone: { value: new Float32Array(4) },
    /** The depths of start, half fog, end and far. */
    fogMarks: { value: new Float32Array(4) },
  };
  ShaderChunk.fog_fragment = FRAGMENT;
  ShaderChunk.fog_pars_fragment += withGuides('uniform vec4 fogCone, fogMarks; varying vec3 vFogEye;');
  ShaderChunk.fog_pars_vertex += withGuides('uniform mat4 fogEye; varying vec3 vFogEye;');
  ShaderChunk.fog_vertex += withGuides('vFogEye = (fogEye * vec4(mvPosition.xyz, 1.0)).xyz;');
  for (const uniforms of [UniformsLib.fog, ...Object.values(ShaderLib).map((shader) => shader.uniforms)])
    if ('fogColor' in uniforms) Object.assign(uniforms, guides);
  const plain = new Fog(0);
  const guided = new FogExp2(0);

  return (frame) => {
    const look = lookOf(frame);
    const { clearView, atmosphere, aspect } = frame.ui;
    const { atInfinity, perInverseMeter } = clearView ? NO_FOG : fogLineOf(look);
    scene.fog = atmosphere.showsPlanes || atmosphere.isOutside ? guided : plain;
    scene.fog.color.setRGB(look.red, look.green, look.blue, SRGBColorSpace);
    plain.near = atInfinity;
    plain.far = perInverseMeter;
    if (scene.fog === plain) return;

    const slope = 1.001 * tanHalfFov(look.fovDegrees);
    guides.fogEye.value.set(viewMatrixOf(cameraOf(frame)).multiply(camera.matrixWorld).elements);
    guides.fogCone.value.set([atInfinity, perInverseMeter, slope * aspect, slope]);
    guides.fogMarks.value.set((['start', 'half', 'end', 'far'] as const).map((plane) => metersTo(look, plane)));
  };
}
