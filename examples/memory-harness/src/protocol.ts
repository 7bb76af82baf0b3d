// The messages of the harness protocol. docs/harnesses.md in the tallyproof repository explains them.

/** One past exchange between a user and the assistant. */
export interface Pair {
  readonly pair_id: string;
  readonly session_id?: string;
  readonly timestamp: string;
  readonly prompt: string;
  readonly response: string;
}

/** The body of `POST /seed`. This starter makes no use of subjects and links. */
export interface SeedRequest {
  readonly user_id?: string;
  readonly pairs?: readonly Pair[];
  readonly subjects?: readonly unknown[];
  readonly links?: readonly unknown[];
}

/** The JSON Schema of one argument. */
export interface Parameter {
  readonly type?: string;
  readonly enum?: readonly string[];
}

export interface Tool {
  readonly name: string;
  readonly description: string;
  readonly parameters: {
    readonly properties?: Readonly<Record<string, Parameter>>;
    readonly required?: readonly string[];
  };
}

/** The body of `POST /run`. */
export interface RunRequest {
  readonly case_id: string;
  readonly user_id?: string;
  readonly user_input: string;
  readonly tools?: readonly Tool[];
  readonly tool_endpoint?: string;
}

export type Arguments = Readonly<Record<string, unknown>>;

export interface ToolCall {
  readonly name: string;
  readonly args: Arguments;
  readonly hop: number;
}

/** The reply to `POST /run`. */
export interface Reply {
  readonly final_text: string;
  /** The bare value. When it is given, it is the one guess that is graded. */
  readonly answer?: string;
  readonly abstain?: boolean;
  readonly tool_calls?: readonly ToolCall[];
}
