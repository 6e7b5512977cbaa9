// While the camera rests, most of the picture is the same in every frame. Low draws that part once, with its depth, and
// each frame then starts from a copy of it.
import {
  AlwaysDepth,
  DepthTexture,
  Light,
  Mesh,
  NearestFilter,
  PlaneGeometry,
  ShaderMaterial,
  Vector2,
  type Camera,
  type Object3D,
  type Scene,
  type WebGLRenderer,
} from 'three';
import { haveSameItems } from '../common/memo';
import type { State } from '../store';
import { createDisplayTarget } from './display-target';
import { outlookOf } from './outlook';
import { isScenery } from './scenery';

const COPY_VERTEX = /* glsl */ `
  void main() { gl_Position = vec4(position.xy, 0.0, 1.0); }`;

const COPY_FRAGMENT = /* glsl */ `
  uniform highp sampler2D colourMap, depthMap;
  void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    gl_FragColor = texelFetch(colourMap, pixel, 0);
    gl_FragDepth = texelFetch(depthMap, pixel, 0).r;
  }`;

/** The parts of the interface's state that change often, and that no scenery shows. */
const NOT_IN_SCENERY = { pointer: null, notices: null, noticeCount: null, autosave: null, stick: null, isPaused: null };

export interface KeptScenery {
  /** Draws the scene to the canvas. The scenery is drawn anew only if something that it shows has changed. */
  render(state: State): void;
  forget(): void;
}

export function createKeptScenery(renderer: WebGLRenderer, scene: Scene, camera: Camera): KeptScenery {
  const depthTexture = new DepthTexture(1, 1);
  const target = createDisplayTarget(1, { depthTexture, minFilter: NearestFilter, magFilter: NearestFilter });
  const copy = new Mesh(
    new PlaneGeometry(2, 2),
    new ShaderMaterial({
      uniforms: { colourMap: { value: target.texture }, depthMap: { value: depthTexture } },
      vertexShader: COPY_VERTEX,
      fragmentShader: COPY_FRAGMENT,
      depthFunc: AlwaysDepth,
    }),
  );
  copy.frustumCulled = false;
  copy.renderOrder = -Number.MAX_SAFE_INTEGER;
  let keptFor: unknown[] = [];

  /** Others are taken off their layers for the while, since making one invisible would hide its children too. */
  function renderOnly(isWanted: (object: Object3D) => boolean): void {
    const masks = new Map<Object3D, number>();
    scene.traverseVisible((object) => {
      if (!(object instanceof Light) && !isWanted(object)) masks.set(object, object.layers.mask);
    });
    for (const object of masks.keys()) object.layers.disableAll();
    renderer.render(scene, camera);
    for (const [object, mask] of masks) object.layers.mask = mask;
  }

  function inputsOf(state: State, size: Vector2): unknown[] {
    const fogColour = scene.fog?.color.getHex();
    return [...outlookOf(state), ...Object.values({ ...state.ui, ...NOT_IN_SCENERY }), ...size, fogColour];
  }

  return {
    forget: () => (keptFor = []),
    render(state) {
      const size = renderer.getDrawingBufferSize(new Vector2());
      const inputs = inputsOf(state, size);
      if (!haveSameItems(inputs, keptFor)) {
        keptFor = inputs;
        target.setSize(size.x, size.y);
        renderer.setRenderTarget(target);
        renderOnly(isScenery);
        renderer.setRenderTarget(null);
      }
      scene.add(copy);
      renderOnly((object) => !isScenery(object));
      scene.remove(copy);
    },
  };
}
