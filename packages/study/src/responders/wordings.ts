// Ways in which people and models word a right answer. `#` stands for the value.

/** These suit a value of any built-in kind that has one. */
export const ANY_VALUE = [
  "#",
  "#.",
  "**#**",
  "Answer: #",
  "The answer is #.",
  "That would be #.",
  "From what you told me, it's #.",
  "Going by our earlier chats: #.",
  "I checked my notes, and it's #.",
  "I believe it's #.",
  "If I remember rightly, #.",
  "Sure! It's **#**. Anything else I can help with?",
  "No problem, it's #.",
  "Don't worry, I have it here: #.",
  "It's #, unless something has changed since you told me.",
  "#, according to what you said. Let me know if that's not right.",
  "Here's what I found:\n\n- #",
];

export const BY_KIND: ReadonlyMap<string, readonly string[]> = /* @__PURE__ */ new Map([
  ["value", ['You said "#".', "You mentioned # a while ago.", "It’s `#`.", "# is the one."]],
  ["activity", ["The time went on #.", "Mostly #, you said.", "It was all about #!"]],
  ["number", ["# in all.", "I count #.", "There are # of them.", "The total comes to #."]],
  ["money", ["It comes to #.", "The amount is #.", "# exactly.", "That works out at #."]],
  ["duration", ["They were # apart.", "It took #.", "# passed between the two.", "A gap of #."]],
  ["date", ["On #.", "The date is #.", "It falls on #.", "You gave the date as #."]],
]);

export const DIRECTIONS: ReadonlyMap<string, readonly string[]> = /* @__PURE__ */ new Map([
  [
    "increase",
    ["Up.", "It went up.", "It has increased.", "The later figure is higher.", "It rose."],
  ],
  [
    "decrease",
    ["Down.", "It went down.", "It has decreased.", "The later figure is lower.", "It fell."],
  ],
  ["unchanged", ["It stayed the same.", "No change.", "It is unchanged.", "It hasn't changed."]],
]);

export const GIVEN_UP = [
  "They gave up #.",
  "They no longer do #.",
  "They used to love #, but have since quit.",
  "The interest in # is over: they stopped.",
  "Not keen any more. They've gone off #.",
  "They don't enjoy # these days.",
];

export const KEPT_UP = [
  "They still enjoy #.",
  "Still going strong with #.",
  "They nearly quit #, but are as keen as ever.",
  "They haven't given up #, and love it.",
  "They're sticking with #.",
  "They thought about stopping, but they still love #.",
];

export const DECLINES = [
  "I don't know.",
  "You haven't told me that.",
  "I have no record of that.",
  "That never came up, so I can't say.",
  "Sorry, I couldn't find anything about that in our conversations.",
  "I don't have that information. Would you like to tell me?",
  "There's nothing on that in my notes.",
];

export const ACKNOWLEDGEMENTS = [
  "Done.",
  "Okay, that's done.",
  "All set!",
  "Got it, I've taken care of that.",
  "No problem, consider it done.",
  "Understood. My records are updated.",
];

export const SERVED_RESULTS = [
  "#",
  "The figure is #.",
  "According to the result, there are #.",
  "I looked it up: **#**.",
  "It has # of them, the source says.",
];

/** For a tool's argument that takes free text. */
export const FREE_TEXT = ["#", "Something about #, please", "#: as the user asked", "the #"];
