import { Controller, type GUI } from 'lil-gui';
import { InputError } from '../common/errors';
import { clamp } from '../common/maths';
import { initialOf, linearScale, typedValue, type NumberParam, type SliderScale } from '../common/params';
import { formatDecimal } from '../common/text';
import { notify, watch, type Gesture, type State, type Store } from '../store';
import { element, setText } from './dom';
import { followDrag } from './drag';
import { resetButton } from './reset';

/**
 * A lil-gui row for a number. lil-gui's own has only a linear slider, and clamps a wrong entry without a word.
 * It holds no value: it reads the store and writes through `write`.
 */
export class NumberControl extends Controller {
  readonly #store: Store;
  readonly #param: NumberParam<State>;
  readonly #write: (value: number, gesture: Gesture) => void;
  readonly #input = element('input');
  readonly #fill = element('div', 'fill');
  readonly #metric = element('span', 'metric');
  /** One visit to the field, or one drag, is one undo step. */
  #gesture: Gesture = Symbol();
  #valueBeforeTyping: number | undefined;

  constructor(parent: GUI, store: Store, param: NumberParam<State>, write: (value: number, gesture: Gesture) => void) {
    super(parent, { value: 0 }, 'value', 'number');
    this.#store = store;
    this.#param = param;
    this.#write = write;
    const reset = resetButton(store, {
      read: param.read,
      write: (value, gesture) => this.#commit(value, gesture),
      initialIn: (state) => initialOf(param, state),
    });
    const track = element('div', 'track', this.#fill, this.#metric);
    this.$widget.append(reset, track, element('div', 'field', this.#input, element('span', 'unit', param.unit)));
    Object.assign(this.#input, { type: 'text', inputMode: 'decimal', autocomplete: 'off', readOnly: !param.write });
    this.#input.setAttribute('aria-labelledby', this.$name.id);
    if (param.write) this.#wireField();
    if (param.write && param.slider !== false) this.#wireSlider(track);
    // The slider's scale can depend on other values, as the fog's does on the far plane.
    const shown = (state: State): string => `${param.read(state)} ${this.#scale(state).toTravel(param.read(state))}`;
    watch(store, shown, () => this.#show());
  }

  #value(): number {
    return this.#param.read(this.#store.getState());
  }

  #scale(state = this.#store.getState()): SliderScale {
    const { slider, min, max } = this.#param;
    return slider ? slider(state) : linearScale(min, max);
  }

  #show(): void {
    const value = this.#value();
    const { decimals, metric } = this.#param;
    if (this.#valueBeforeTyping === undefined) this.#input.value = formatDecimal(value, decimals);
    const travel = clamp(this.#scale().toTravel(value), 0, 1);
    this.#fill.style.width = `${100 * travel}%`;
    this.#metric.classList.toggle('before-knob', travel > 0.5);
    if (metric) setText(this.#metric, `${formatDecimal(value * metric.perUnit, 1)} ${metric.unit}`);
  }

  /** Returns why the value was refused, if it was. */
  #attempt(given: number | string, gesture = this.#gesture): string | undefined {
    try {
      this.#write(typeof given === 'string' ? typedValue(this.#param, given) : given, gesture);
      return undefined;
    } catch (error) {
      if (error instanceof InputError) return error.message;
      throw error;
    }
  }

  #commit(value: number, gesture = this.#gesture): void {
    const refusal = this.#attempt(value, gesture);
    if (refusal) notify(this.#store, 'warning', refusal);
  }

  #slideTo(travel: number): void {
    const { decimals, min, max } = this.#param;
    this.#commit(
      clamp(
        Number(
          this.#scale()
            .fromTravel(clamp(travel, 0, 1))
            .toFixed(decimals),
        ),
        min,
        max,
      ),
    );
  }

  #wireSlider(track: HTMLElement): void {
    track.classList.add('slider');
    track.addEventListener('pointerdown', (press) => {
      const { left, width } = track.getBoundingClientRect();
      const follow = ({ clientX }: PointerEvent): void => this.#slideTo((clientX - left) / width);
      this.#gesture = Symbol();
      follow(press);
      followDrag(track, press, follow);
    });
  }

  #finishTyping(keeps: boolean): void {
    const before = this.#valueBeforeTyping;
    if (before === undefined) return;
    const refusal = keeps ? this.#attempt(this.#input.value) : undefined;
    // On the way to a wrong 500, the 5 and the 50 were taken.
    if (refusal !== undefined || !keeps) this.#attempt(before);
    if (refusal) notify(this.#store, 'warning', refusal);
    this.#valueBeforeTyping = undefined;
    this.#input.ariaInvalid = null;
    this.#show();
  }

  #wireField(): void {
    const input = this.#input;
    input.addEventListener('focus', () => {
      this.#gesture = Symbol();
      input.select();
    });
    input.addEventListener('input', () => {
      this.#valueBeforeTyping ??= this.#value();
      input.ariaInvalid = String(this.#attempt(this.#input.value) !== undefined);
    });
    input.addEventListener('blur', () => this.#finishTyping(true));
    input.addEventListener('keydown', (event) => {
      const steps = ({ ArrowUp: 1, ArrowDown: -1 }[event.key] ?? 0) * (event.shiftKey ? 10 : 1);
      if (steps === 0 && event.key !== 'Enter' && event.key !== 'Escape') return;
      event.preventDefault();
      this.#finishTyping(event.key !== 'Escape');
      if (steps === 0) input.blur();
      else this.#nudge(steps);
    });
  }

  /** By hundredths of the slider where there is one and the value is on it, and otherwise by hundredths of the value. */
  #nudge(steps: number): void {
    const value = this.#value();
    const { decimals, min, max, slider } = this.#param;
    const travel = this.#scale().toTravel(value);
    const isOnSlider = slider !== false && travel >= 0 && travel <= 1;
    const wanted = isOnSlider ? this.#scale().fromTravel(travel + steps / 100) : value * (1 + steps / 100);
    const change = Math.sign(steps) * Math.max(Math.abs(wanted - value), 10 ** -decimals);
    this.#commit(clamp(Number((value + change).toFixed(decimals)), min, max));
  }
}
