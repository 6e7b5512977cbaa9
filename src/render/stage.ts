import { PerspectiveCamera, Scene, Vector2, WebGLRenderer, type IUniform } from 'three';
import type { CameraPose } from '../common/camera';
import { clamp, RADIANS_PER_DEGREE } from '../common/maths';
import {
  blendOf,
  cornersOf,
  depthOf,
  lensOf,
  qualityInEffect,
  secondsOf,
  updateUi,
  viewpointOf,
  type Quality,
  type State,
  type Store,
  type UiState,
} from '../store';
import { surfaceAt } from '../terrain/core';
import { createKeptScenery } from './kept-scenery';
import { pixelRatioOf, PRESETS, type Preset } from './quality';
import { beyondReachMeters } from './beyond-edge';
import { addDaylight, createDaylight, type Daylight } from './daylight';
import { createSketch, type Sketch } from './sketch';
import { createTerrainTextures } from './terrain-textures';

/**
 * How a frame is drawn. Low draws a `rough` one while the picture moves, and starts from the `kept` scenery while it
 * rests. Every frame of the other presets is `whole`, and so is any frame that is to be read back.
 */
export type Drawing = 'whole' | 'rough' | 'kept';

export interface Frame extends State {
  readonly drawing: Drawing;
  readonly blend: number;
  readonly seconds: number;
  readonly quality: Quality;
  readonly preset: Preset;
  /** Whether it is for a screenshot, which shows no aids. */
  readonly isStill: boolean;
}

/** A screenshot: a state of its own, drawn at exactly this many pixels. */
export interface Still {
  readonly state: State;
  readonly width: number;
  readonly height: number;
}

/** A view brings its objects in line with the store, once before each frame is drawn. */
export type View = (frame: Frame) => void;

/** What the stage shows in a mode of the kind `away`, in place of the level. */
export interface ModeScene {
  readonly scene: Scene;
  /** Aims the stage's camera and fills the scene. False if the picture would be the same as the last. */
  sync(frame: Frame): boolean;
}

/** All that the mechanics draw: the level's views, and the scenes of modes by their ids. */
export interface Picture {
  readonly views: readonly View[];
  readonly scenes: Readonly<Record<string, ModeScene>>;
}

export interface Stage {
  readonly renderer: WebGLRenderer;
  readonly canvas: HTMLCanvasElement;
  readonly scene: Scene;
  readonly camera: PerspectiveCamera;
  /** In CSS pixels. */
  readonly size: Vector2;
  readonly daylight: Daylight;
  /** The ground's layers and light, for any shader that declares TERRAIN_GLSL, with `sunDirection` and `skyTint`. */
  readonly terrainUniforms: Record<string, IUniform>;
  readonly sketch: Sketch;
  /** For a view whose work does not fit in one frame. */
  drawAgain(): void;
  /** For a view that needs the others to have had their turn. It runs once, before this frame is drawn. */
  afterViews(task: () => void): void;
  /** For when the scenery may look different though the state does not, as when a texture has loaded. */
  forgetScenery(): void;
  /** Whether the last frame's time says what this quality costs: it was really drawn, and compiled no shader. */
  wasTypical(): boolean;
  /** Whether the GPU is behind. Queueing more frames would only add lag. */
  isBusy(): boolean;
  /** False if a view has asked for another frame. A mode's scene that has not changed is drawn only on demand. */
  draw(picture: Picture, isMoving: boolean, isDemanded?: boolean, still?: Still): boolean;
}

function aimCamera(camera: PerspectiveCamera, state: State): CameraPose {
  const { pose, fovDegrees, seesAll } = viewpointOf(state);
  const { terrain } = state.level;
  camera.position.copy(pose);
  camera.rotation.set(pose.pitchDegrees * RADIANS_PER_DEGREE, -pose.yawDegrees * RADIANS_PER_DEGREE, 0, 'YXZ');
  camera.fov = fovDegrees;
  camera.aspect = state.ui.aspect;
  if (seesAll) {
    const levelMeters = Math.max(0, ...cornersOf(terrain).map((corner) => depthOf(pose, corner))) * 1.1 + 500;
    camera.far = levelMeters + 1.5 * beyondReachMeters(terrain);
    camera.near = clamp((pose.y - surfaceAt(terrain, pose)) / 40, 0.2, levelMeters / 500);
  } else {
    const lens = lensOf(state);
    camera.near = lens.nearMeters;
    camera.far = lens.farMeters;
  }
  camera.updateProjectionMatrix();
  camera.updateMatrixWorld();
  return pose;
}

function drawingOf({ keepsScenery }: Preset, isMoving: boolean, isDemanded = false): Drawing {
  if (!keepsScenery || isDemanded) return 'whole';
  return isMoving ? 'rough' : 'kept';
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
  const daylight = createDaylight();
  const aimSun = addDaylight(scene, daylight);
  const textures = createTerrainTextures(renderer, daylight);
  const sketch = createSketch(sketchRoot, camera, size);
  const scenery = createKeptScenery(renderer, scene, camera);
  const tasksAfterViews: (() => void)[] = [];
  // A GPU works on one frame while the page prepares the next. Software WebGL shares the page's cores, so it cannot.
  const framesInFlight = antialias ? 2 : 1;
  /** Of the latest frames, oldest first. */
  let fences: (WebGLSync | null)[] = [];
  let wasTypical = false;
  /** The scene whose picture is in the buffer. */
  let shown: Scene | undefined;
  let isComplete = true;

  function measure(): void {
    size.set(Math.max(canvas.clientWidth, 1), Math.max(canvas.clientHeight, 1));
    updateUi(store, { aspect: size.x / size.y });
  }
  measure();
  new ResizeObserver(measure).observe(canvas);
  canvas.addEventListener('webglcontextrestored', () => {
    fences = [];
    scenery.forget();
    shown = undefined;
    textures.forget();
  });

  function fitBuffer(ui: UiState, isMoving: boolean): void {
    const quality = qualityInEffect(ui, deviceQuality);
    const ratio = pixelRatioOf(ui, quality, antialias) * (isMoving ? PRESETS[quality].movingScale : 1);
    if (renderer.getPixelRatio() === ratio && renderer.getSize(new Vector2()).equals(size)) return;
    renderer.setDrawingBufferSize(size.x, size.y, ratio);
    shown = undefined;
  }
  // A resize waits for the GPU. It is idle now, and by the first frame it is busy drawing the page.
  fitBuffer(store.getState().ui, false);

  function render(what: Scene, frame: Frame): void {
    const isKept = what === scene && frame.drawing === 'kept';
    const programCount = renderer.info.programs?.length;
    shown = what;
    if (isKept) scenery.render(frame);
    else renderer.render(what, camera);
    wasTypical = !isKept && renderer.info.programs?.length === programCount;
    if (fences.length === framesInFlight) gl.deleteSync(fences.shift()!);
    fences.push(gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0));
    gl.flush();
  }

  return {
    renderer,
    canvas,
    scene,
    camera,
    size,
    daylight,
    terrainUniforms: textures.uniforms,
    sketch,
    drawAgain() {
      isComplete = false;
    },
    afterViews: (task) => tasksAfterViews.push(task),
    forgetScenery: () => scenery.forget(),
    wasTypical: () => wasTypical,
    isBusy() {
      const oldest = fences.at(-framesInFlight);
      return oldest ? gl.getSyncParameter(oldest, gl.SYNC_STATUS) === gl.UNSIGNALED : false;
    },
    draw({ views, scenes }, isMoving, isDemanded, still) {
      if (gl.isContextLost()) return true;
      const state = still?.state ?? store.getState();
      const quality = qualityInEffect(state.ui, deviceQuality);
      const preset = PRESETS[quality];
      const drawing = drawingOf(preset, isMoving, isDemanded);
      const frame = {
        ...state,
        drawing,
        quality,
        preset,
        blend: blendOf(state),
        seconds: secondsOf(state),
        isStill: !!still,
      };
      if (!isComplete) scenery.forget();
      isComplete = true;
      wasTypical = false;
      if (still) renderer.setDrawingBufferSize(still.width, still.height, 1);
      else fitBuffer(state.ui, isMoving);
      const ofMode = scenes[state.ui.mode];
      if (ofMode) {
        if (ofMode.sync(frame) || shown !== ofMode.scene || isDemanded) render(ofMode.scene, frame);
        sketch.finish();
        return isComplete;
      }
      aimSun(aimCamera(camera, state), state, preset);
      textures.sync(
        state.level.terrain,
        Math.min(preset.lightMapTexels, renderer.capabilities.maxTextureSize),
        frame.seconds,
      );
      for (const view of views) view(frame);
      for (const task of tasksAfterViews.splice(0)) task();
      sketch.finish();
      render(scene, frame);
      return isComplete;
    },
  };
}
