import type { JSX } from "preact";
import { visible } from "./excerpt.js";

interface ControlProps<Value> {
  readonly name: string;
  readonly value: Value;
  readonly onChange: (value: Value) => void;
}

export function Search({ name, value, onChange }: ControlProps<string>): JSX.Element {
  return (
    <input
      type="search"
      aria-label={name}
      placeholder={name}
      value={value}
      onInput={({ currentTarget }) => {
        onChange(currentTarget.value);
      }}
    />
  );
}

interface ChoiceProps<Value> extends ControlProps<Value> {
  readonly options: readonly (readonly [value: Value, text: string])[];
}

export function Choice<Value extends string>(props: ChoiceProps<Value>): JSX.Element {
  const { name, value, options, onChange } = props;
  return (
    <select
      aria-label={name}
      value={value}
      onChange={({ currentTarget }) => {
        onChange(currentTarget.value as Value);
      }}
    >
      {options.map(([option, text]) => (
        <option key={option} value={option}>
          {visible(text)}
        </option>
      ))}
    </select>
  );
}
