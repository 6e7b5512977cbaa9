import { PerspectiveCamera, Scene, Vector2, WebGLRenderer, type IUniform } from 'three';
import { NEAR_UNITS, ONI_UNITS_PER_METER } from '../atmosphere/core';
import type { CameraPose } from '../common/camera';
import { clamp, RADIANS_PER_DEGREE } from '../common/maths';
import {
  blendOf,
  cornersOf,
  depthOf,
  lookOf,
  qualityInEffect,
  secondsOf,
  updateUi,
  viewpointOf,
  type Quality,
  type State,
  type Store,
} from '../store';
import { surfaceAt } from '../terrain/core';
import { addDaylight } from './daylight';
import { hookFog } from './fog-hook';
import { PRESETS, type Preset } from './quality';
import { createSketch, type Sketch } from './sketch';
import { createTerrainTextures } from './terrain-textures';

export interface Frame extends State {
  readonly blend: number;
  readonly seconds: number;
  readonly preset: Preset;
}

/** A view brings its objects in line with the store, once before each frame is drawn. */
export type View = (frame: Frame) => void;

/** What the stage shows in Planet mode, in place of the level. */
export interface StandIn {
  readonly scene: Scene;
  /** Aims the stage's camera and fills the scene. False if the picture would be the same as the last. */
  sync(frame: Frame): boolean;
  takeInput?(elapsedSeconds: number): void;
}

export interface Stage {
  readonly renderer: WebGLRenderer;
  readonly canvas: HTMLCanvasElement;
  readonly scene: Scene;
  readonly camera: PerspectiveCamera;
  /** In CSS pixels. */
  readonly size: Vector2;
  readonly terrainUniforms: Record<string, IUniform>;
  readonly sketch: Sketch;
  standIn?: StandIn;
  /** Whether the GPU is still on the last frame. Queueing more would only add lag. */
  isBusy(): boolean;
  /** False if the picture is not complete, and another frame is needed. Unless it is demanded, a stand-in's picture may be kept. */
  draw(views: readonly View[], isMoving: boolean, isDemanded?: boolean): boolean;
}

function aimCamera(camera: PerspectiveCamera, state: State): CameraPose {
  const { pose, fovDegrees } = viewpointOf(state);
  const { terrain } = state.level;
  camera.position.copy(pose);
  camera.rotation.set(pose.pitchDegrees * RADIANS_PER_DEGREE, -pose.yawDegrees * RADIANS_PER_DEGREE, 0, 'YXZ');
  camera.fov = fovDegrees;
  camera.aspect = state.ui.aspect;
  if (state.ui.clearView || state.ui.atmosphere.isOutside) {
    camera.far = Math.max(0, ...cornersOf(terrain).map((corner) => depthOf(pose, corner))) * 1.1 + 500;
    camera.near = clamp((pose.y - surfaceAt(terrain, pose)) / 40, 0.2, camera.far / 500);
  } else {
    camera.near = NEAR_UNITS / ONI_UNITS_PER_METER;
    camera.far = lookOf(state).farUnits / ONI_UNITS_PER_METER;
  }
  camera.updateProjectionMatrix();
  camera.updateMatrixWorld();
  return pose;
}

export function createStage(
  canvas: HTMLCanvasElement,
  sketchRoot: Element,
  store: Store,
  deviceQuality: Quality,
): Stage {
  // Multisampling cannot be changed once a context exists, and on software WebGL it doubles the cost of a frame.
  const antialias = deviceQuality !== 'low';
  // The buffer is kept so that the picture can be read back or saved at any time.
  const renderer = new WebGLRenderer({ canvas, antialias, preserveDrawingBuffer: true });
  renderer.shadowMap.enabled = true;
  const gl = renderer.getContext() as WebGL2RenderingContext;
  const scene = new Scene();
  const camera = new PerspectiveCamera();
  const size = new Vector2();
  const setFog = hookFog(scene);
  const aimSun = addDaylight(scene);
  const textures = createTerrainTextures(renderer);
  const sketch = createSketch(sketchRoot, camera, size);
  let lastFrameDone: WebGLSync | null = null;
  /** The scene whose picture is in the buffer. */
  let shown: Scene | undefined;

  function measure(): void {
    size.set(Math.max(canvas.clientWidth, 1), Math.max(canvas.clientHeight, 1));
    updateUi(store, { aspect: size.x / size.y });
  }
  measure();
  new ResizeObserver(measure).observe(canvas);
  canvas.addEventListener('webglcontextrestored', () => {
    lastFrameDone = null;
    shown = undefined;
    textures.forget();
  });

  function fitBuffer({ maxPixelRatio, movingScale }: Preset, isMoving: boolean): void {
    // Without multisampling, the better presets smooth edges by drawing larger.
    const ratio =
      (antialias ? Math.min(devicePixelRatio, maxPixelRatio) : maxPixelRatio) * (isMoving ? movingScale : 1);
    if (renderer.getPixelRatio() === ratio && renderer.getSize(new Vector2()).equals(size)) return;
    renderer.setDrawingBufferSize(size.x, size.y, ratio);
    shown = undefined;
  }

  function render(what: Scene): void {
    shown = what;
    renderer.render(what, camera);
    gl.deleteSync(lastFrameDone);
    lastFrameDone = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
  }

  return {
    renderer,
    canvas,
    scene,
    camera,
    size,
    terrainUniforms: textures.uniforms,
    sketch,
    isBusy: () => lastFrameDone !== null && gl.getSyncParameter(lastFrameDone, gl.SYNC_STATUS) === gl.UNSIGNALED,
    draw(views, isMoving, isDemanded) {
      if (gl.isContextLost()) return true;
      const state = store.getState();
      const { level, ui } = state;
      const preset = PRESETS[qualityInEffect(ui, deviceQuality)];
      const frame = { ...state, preset, blend: blendOf(state), seconds: secondsOf(state) };
      fitBuffer(preset, isMoving);
      const { standIn } = this;
      if (standIn && ui.mode === 'planet') {
        if (standIn.sync(frame) || shown !== standIn.scene || isDemanded) render(standIn.scene);
        sketch.finish();
        return true;
      }
      aimSun(aimCamera(camera, state), level, preset);
      setFog(state, camera);
      const isComplete = textures.sync(
        state,
        Math.min(preset.lightMapTexels, renderer.capabilities.maxTextureSize),
        frame.seconds,
      );
      for (const view of views) view(frame);
      sketch.finish();
      render(scene);
      return isComplete;
    },
  };
}
