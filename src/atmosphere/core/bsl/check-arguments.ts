// Finds wrong arguments without running a function, so that they are marked in a branch or a cutscene as well.
import type { LookKey } from '../fog';
import { assignedFunctionError, calledVariableError, convertForLook, rangeWarning, surplusWarning } from './arguments';
import { ScriptError, type Func, type Instruction, type Problem, type Span, type Type, type Value } from './code';
import { BSL_COMMANDS, BSL_VARIABLES } from './commands';
import { convert, literalOf, valueInWords } from './values';

export interface Definitions {
  readonly functions: ReadonlyMap<string, Func>;
  readonly globals: ReadonlyMap<string, Type>;
}

/** What the text alone tells of a value on the stack. */
interface Operand {
  readonly value?: Value;
  /** A name in it that no script defines. */
  readonly unknownName?: string | undefined;
}

/** What is given a value, and where. */
interface Receiver {
  readonly name: string;
  readonly at: Span;
}

export function variablesDeclaredIn(code: readonly Instruction[]): [name: string, type: Type][] {
  return code.filter((instruction) => instruction.op === 'declare').map(({ name, type }) => [name, type]);
}

class Checker {
  readonly problems: Problem[] = [];
  readonly #stack: Operand[] = [];
  readonly #definitions: Definitions;
  readonly #locals: ReadonlyMap<string, Type>;

  constructor(definitions: Definitions, locals: ReadonlyMap<string, Type>) {
    this.#definitions = definitions;
    this.#locals = locals;
  }

  #typeOf(name: string): Type | undefined {
    return BSL_VARIABLES.has(name) ? 'float' : (this.#locals.get(name) ?? this.#definitions.globals.get(name));
  }

  #pop(count = 1): Operand[] {
    return this.#stack.splice(this.#stack.length - count);
  }

  #warn(at: Span, message: string | undefined): void {
    if (message) this.problems.push({ severity: 'warning', at, message });
  }

  /** `mayBeTheGames` is whether an unknown name is to be expected here, as with `my_save_point = save_point`. */
  #checkValue({ name, at }: Receiver, { value, unknownName }: Operand, type: Type, mayBeTheGames = false): void {
    const taken = value && convert(value, type, at, name);
    if (unknownName && !mayBeTheGames)
      this.#warn(at, `No script defines ${unknownName}, so it counts as 0 for ${name}.`);
    const written = value?.type === 'word' ? literalOf(value.value) : value;
    if (!taken || !written || type === 'string' || type === 'bool') return;
    if (written.value !== taken.value || (written.type === 'bool' && type === 'float'))
      this.#warn(
        at,
        `${name} takes ${type === 'int' ? 'an int' : 'a float'}, so ${valueInWords(written)} counts as ${valueInWords(taken)}.`,
      );
  }

  /** Returns the number that it is given, if the text tells. */
  #checkLookValue(receiver: Receiver, operand: Operand, type: Type): number | undefined {
    const taken = operand.value && convertForLook(operand.value, type, receiver.at, receiver.name);
    this.#checkValue(receiver, operand, type);
    return taken && Number(taken.value);
  }

  #checkLook(receiver: Receiver, key: LookKey, [target, frames]: readonly Operand[]): void {
    const { name, at } = receiver;
    const wanted = target && this.#checkLookValue(receiver, target, 'float');
    const frameCount = frames && this.#checkLookValue(receiver, frames, 'int');
    if (!target) this.#warn(at, `${name} is given no value, which counts as 0.`);
    if (wanted !== undefined) this.#warn(at, rangeWarning(name, key, wanted));
    if (frameCount !== undefined && frameCount < 0)
      this.#warn(at, `${name} cannot take ${frameCount} frames, so it acts at once.`);
  }

  #checkAssignment(receiver: Receiver, operand: Operand, type = this.#typeOf(receiver.name)): void {
    const { name, at } = receiver;
    const key = BSL_VARIABLES.get(name)?.key;
    if (key) this.#checkLook(receiver, key, [operand]);
    else if (type) this.#checkValue(receiver, operand, type, type !== 'float');
    else if (BSL_COMMANDS.has(name))
      throw assignedFunctionError(name, operand.value ?? { type: 'word', value: '…' }, at);
  }

  #checkCall(receiver: Receiver, operands: readonly Operand[]): void {
    const { name, at } = receiver;
    const command = BSL_COMMANDS.get(name);
    const parameters = (command ?? this.#definitions.functions.get(name))?.parameters;
    if (!parameters) {
      if (this.#typeOf(name) && operands[0])
        throw calledVariableError(name, operands[0].value ?? { type: 'word', value: '…' }, at);
      return;
    }
    const taken = operands.slice(0, parameters.length);
    if (command) this.#checkLook(receiver, command.key, taken);
    else
      for (const [index, operand] of taken.entries())
        this.#checkValue(receiver, operand, parameters[index]!.type, parameters[index]!.type !== 'float');
    this.#warn(at, surplusWarning(name, parameters, operands.length));
  }

  #resultOf(name: string): Operand {
    const func = this.#definitions.functions.get(name);
    if (func?.type === 'void' || BSL_COMMANDS.has(name)) return { value: { type: 'nothing', value: 0 } };
    return func || this.#typeOf(name) ? {} : { value: { type: 'nothing', value: 0, name }, unknownName: name };
  }

  #read(name: string, isArgument: boolean): Operand {
    if (this.#typeOf(name)) return {};
    return isArgument
      ? { value: { type: 'string', value: name } }
      : { value: { type: 'nothing', value: 0, name }, unknownName: name };
  }

  /** Jumps lead only from one statement to another, where the stack is empty, so the code can be read straight through. */
  check(instruction: Instruction): void {
    const { at } = instruction;
    switch (instruction.op) {
      case 'push':
        this.#stack.push({ value: instruction.value });
        break;
      case 'read':
        this.#stack.push(this.#read(instruction.name, instruction.isArgument));
        break;
      case 'not':
      case 'operate': {
        const operands = this.#pop(instruction.op === 'not' ? 1 : 2);
        this.#stack.push({ unknownName: operands.find(({ unknownName }) => unknownName)?.unknownName });
        break;
      }
      case 'declare':
        this.#checkAssignment(instruction, this.#pop()[0]!, instruction.type);
        break;
      case 'assign':
        this.#checkAssignment(instruction, this.#pop()[0]!);
        break;
      case 'call':
      case 'fork': {
        const operands = this.#pop(instruction.count);
        if (instruction.op === 'call') this.#stack.push(this.#resultOf(instruction.name));
        this.#checkCall(instruction, operands);
        break;
      }
      case 'schedule': {
        const [times, frames] = this.#pop(2);
        this.#checkCall(instruction, this.#pop(instruction.count));
        this.#checkValue({ name: 'schedule', at }, frames!, 'int');
        this.#checkValue({ name: 'repeat', at }, times!, 'int');
        break;
      }
      case 'sleep':
        this.#checkValue({ name: 'sleep', at }, this.#pop()[0]!, 'int');
        break;
      case 'jumpUnless':
      case 'drop':
      case 'return':
        this.#pop();
        break;
      case 'jump':
        break;
    }
  }
}

/** An error is one that ends the task that reaches it. The code must have been parsed without errors. */
export function argumentProblemsIn(
  definitions: Definitions,
  { code, parameters }: Pick<Func, 'code' | 'parameters'>,
): Problem[] {
  const locals = new Map([...parameters.map(({ name, type }) => [name, type] as const), ...variablesDeclaredIn(code)]);
  const checker = new Checker(definitions, locals);
  for (const instruction of code) {
    try {
      checker.check(instruction);
    } catch (error) {
      if (!(error instanceof ScriptError)) throw error;
      checker.problems.push({ severity: 'error', at: error.at, message: error.message });
    }
  }
  return checker.problems;
}
