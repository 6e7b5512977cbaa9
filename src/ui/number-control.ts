import { Controller, type GUI } from 'lil-gui';
import { clamp } from '../common/maths';
import { initialOf, linearScale, type NumberParam, type SliderScale } from '../common/params';
import { formatDecimal } from '../common/text';
import { orSayWhy, resetParam, watch, type Gesture, type NumberSetting, type State, type Store } from '../store';
import { fieldUnitOf, purposeOf, type FieldUnit } from '../terrain/core';
import { element, setText } from './dom';
import { followDrag } from './drag';
import { numberField, type NumberField } from './number-field';
import { resetButton } from './reset';

/**
 * A lil-gui row for a number. lil-gui's own has only a linear slider, and clamps a wrong entry without a word.
 * It holds no value: it reads the store and writes through `write`.
 */
export class NumberControl extends Controller {
  readonly #store: Store;
  readonly #param: NumberParam<State>;
  readonly #write: (value: number, gesture: Gesture) => void;
  readonly #field: NumberField;
  readonly #fill = element('div', 'fill');
  readonly #unit = element('span', 'unit');
  readonly #metric = element('span', 'metric');

  constructor(parent: GUI, store: Store, param: NumberParam<State>, write: (value: number, gesture: Gesture) => void) {
    super(parent, { value: 0 }, 'value', 'number');
    this.#store = store;
    this.#param = param;
    this.#write = write;
    const { read, waitsForEnter } = param;
    const fieldUnit = (): FieldUnit => this.#fieldUnit();
    const setting: NumberSetting = {
      get quantity() {
        return fieldUnit();
      },
      read: (state) => read(state) * fieldUnit().scale,
      write: (value, gesture) => write(value / fieldUnit().scale, gesture),
      isLive: (state) => !waitsForEnter?.(state),
    };
    this.#field = numberField(store, setting, (value) => formatDecimal(value, fieldUnit().decimals));
    const { input } = this.#field;
    const reset = resetButton(
      store,
      {
        read,
        write: (value) => orSayWhy(store, () => (param.restore ? resetParam(store, param) : write(value, Symbol()))),
        initialIn: (state) => initialOf(param, state),
      },
      (value) => String(value * fieldUnit().scale),
    );
    const track = element('div', 'track', this.#fill, this.#metric);
    this.$widget.append(reset, track, element('div', 'field', input, this.#unit));
    input.readOnly = !param.write;
    input.setAttribute('aria-labelledby', this.$name.id);
    if (param.write) this.#wireArrows();
    if (param.write && param.slider !== false) this.#wireSlider(track);
    // The slider's scale can depend on other values, as the fog's does on the far plane.
    const shown = (state: State): string =>
      `${param.read(state)} ${purposeOf(state.level)} ${this.#scale(state).toTravel(param.read(state))}`;
    watch(store, shown, () => this.#show());
  }

  /** Shows the same value in other terms, inside the slider. */
  showInSlider(describe: (state: State) => string): void {
    watch(this.#store, describe, (text) => setText(this.#metric, text));
  }

  #value(): number {
    return this.#param.read(this.#store.getState());
  }

  #fieldUnit(): FieldUnit {
    return fieldUnitOf(this.#param, this.#store.getState().level);
  }

  #scale(state = this.#store.getState()): SliderScale {
    const { slider, min, max } = this.#param;
    return slider ? slider(state) : linearScale(min, max);
  }

  #show(): void {
    const value = this.#value();
    const { metric } = this.#param;
    this.#field.show();
    setText(this.#unit, this.#fieldUnit().unit);
    const travel = clamp(this.#scale().toTravel(value), 0, 1);
    this.#fill.style.width = `${100 * travel}%`;
    this.#metric.classList.toggle('before-knob', travel > 0.5);
    if (metric) setText(this.#metric, `${formatDecimal(value * metric.perUnit, 1)} ${metric.unit}`);
  }

  #commit(value: number, gesture: Gesture): void {
    const { min, max } = this.#param;
    const { decimals, scale } = this.#fieldUnit();
    const rounded = Number((value * scale).toFixed(decimals)) / scale;
    orSayWhy(this.#store, () => this.#write(clamp(rounded, min, max), gesture));
  }

  #wireSlider(track: HTMLElement): void {
    track.classList.add('slider');
    track.addEventListener('pointerdown', (press) => {
      const { left, width } = track.getBoundingClientRect();
      const gesture = Symbol();
      const follow = ({ clientX }: PointerEvent): void =>
        this.#commit(this.#scale().fromTravel(clamp((clientX - left) / width, 0, 1)), gesture);
      follow(press);
      followDrag(track, press, follow);
    });
  }

  /** The presses of one visit to the field are one undo step. */
  #wireArrows(): void {
    const { input } = this.#field;
    let gesture = Symbol();
    input.addEventListener('focus', () => {
      gesture = Symbol();
    });
    input.addEventListener('keydown', (event) => {
      const steps = ({ ArrowUp: 1, ArrowDown: -1 }[event.key] ?? 0) * (event.shiftKey ? 10 : 1);
      if (steps === 0) return;
      event.preventDefault();
      this.#field.confirm();
      this.#nudge(steps, gesture);
    });
  }

  /** By hundredths of the slider where there is one and the value is on it, and otherwise by hundredths of the value. */
  #nudge(steps: number, gesture: Gesture): void {
    const value = this.#value();
    const { slider } = this.#param;
    const { decimals, scale } = this.#fieldUnit();
    const travel = this.#scale().toTravel(value);
    const isOnSlider = slider !== false && travel >= 0 && travel <= 1;
    const wanted = isOnSlider ? this.#scale().fromTravel(travel + steps / 100) : value * (1 + steps / 100);
    const change = Math.sign(steps) * Math.max(Math.abs(wanted - value), 10 ** -decimals / scale);
    this.#commit(value + change, gesture);
  }
}
