import type { Random } from "@tallyproof/core";
import type { Exchange } from "../engine/conversation.js";
import { sentence, words } from "../engine/english.js";
import type { Say } from "../engine/grammar.js";

/** Any opener of a theme fits any of its things, and any of its replies answers any opener. */
interface Theme {
  readonly topic: string;
  readonly things: readonly string[];
  readonly openers: readonly string[];
  readonly replies: readonly string[];
}

// Small talk names no value that a question could have for its answer, and states no lasting fact.
const THEMES: readonly Theme[] = [
  {
    topic: "Houseplants",
    things: words("fern, monstera, rubber plant, peace lily, spider plant, fig tree, ivy, palm"),
    openers: [
      "the <thing> {in the hall|by the window} is {drooping|going yellow}. Any idea why?",
      "what am I doing wrong with this <thing>? The leaves keep {curling|falling off}.",
      "I think I'm slowly killing {the|a perfectly good} <thing>. {Help|Advice}?",
      "how do I perk up a {sad|tired}-looking <thing>?",
    ],
    replies: [
      "{Overwatering|Soggy soil} is the usual culprit, so let the <thing> dry out a little.",
      "Check the roots of the <thing>, and move it away from {draughts|the radiator}.",
      "Try giving the <thing> {brighter|more} indirect light for a few weeks.",
      "<A thing> often sulks when its pot {drains badly|is too tight}, so start there.",
    ],
  },
  {
    topic: "Cooking",
    things: words("rice, lentils, carrots, potatoes, cabbage, chickpeas, leeks, spinach, noodles"),
    openers: [
      "what can I do with leftover <thing> {tonight|in twenty minutes}?",
      "I've ended up with a mountain of <thing>. {Any ideas|What would you make}?",
      "I need a {lazy|cheap} supper that uses up some <thing>.",
      "how do I make <thing> less {boring|bland}?",
    ],
    replies: [
      "Fry the <thing> with {garlic|onion} and chilli, and put an egg on top.",
      "A quick soup is forgiving: stock, the <thing> and a squeeze of lemon.",
      "Toss the <thing> in {a hot pan|plenty of butter} and season more than feels right.",
      "I'd turn the <thing> into {fritters|a bake}, which also keeps for tomorrow.",
    ],
  },
  {
    topic: "Cleaning",
    things: words("tablecloth, white shirt, rug, cushion, pillowcase, apron, scarf, duvet cover"),
    openers: [
      "how do I get {ink|grease|candle wax} out of <a thing>?",
      "I just got {jam|gravy|mud} all over the <thing>. Is it ruined?",
      "there's a {mystery|stubborn} stain on the <thing> and it's annoying me.",
      "what's the safest way to spot-clean <a thing>?",
    ],
    replies: [
      "Blot the <thing> gently, then work in a little washing-up liquid.",
      "It should come out. Test a hidden corner of the <thing> {first|before anything strong}.",
      "Lift off what you can, and keep the <thing> out of the dryer until the mark has gone.",
      "A paste of baking soda left on the <thing> {overnight|for a while} often does it.",
    ],
  },
  {
    topic: "Writing",
    things: words("cover letter, thank-you note, complaint, toast, report, newsletter, apology"),
    openers: [
      "I've been staring at <a thing> {all morning|for ages} and can't get started.",
      "how do I make <a thing> sound less {stiff|pompous}?",
      "this <thing> I'm writing {rambles|is far too long}. Tips?",
      "what makes <a thing> {land well|worth reading}?",
    ],
    replies: [
      "Say the main point of the <thing> out loud, then write down exactly that.",
      "Draft the <thing> badly and fast, then cut {a third|every second adjective}.",
      "Keep the <thing> short and concrete, with the important part {up front|at the top}.",
      "Picture one particular reader and write the <thing> to them.",
    ],
  },
  {
    topic: "Curiosity",
    things: words("tides, rainbows, black holes, vaccines, magnets, glaciers, volcanoes, eclipses"),
    openers: [
      "I fell down a rabbit hole about <thing> {last night|on the train}.",
      "I realised I can't explain <thing> to a child. Where should I start?",
      "I half watched a documentary on <thing> and now I {have questions|want more}.",
      "what's a {painless|good} way to read up on <thing>?",
    ],
    replies: [
      "A short animated explainer is a good way into <thing>, and the details can come later.",
      "There's a lot to <thing>. Pick one puzzle about them and we can work through it.",
      "Children's science books are {surprisingly|oddly} good on <thing>.",
      "Try sketching how you think <thing> work, and the gaps will show you what to read.",
    ],
  },
  {
    topic: "Getting things done",
    things: words("tax return, filing, ironing, inbox, expense claim, paperwork, mending, budget"),
    openers: [
      "I keep putting off the <thing>{, as usual|}.",
      "talk me into {tackling|facing} the <thing> {today|this evening}.",
      "the <thing> is hanging over me and I've {zero|very little} motivation.",
      "any trick for getting through the <thing> without {wandering off|losing the will}?",
    ],
    replies: [
      "Set a timer for a few minutes and just begin the <thing>. Starting is the hard part.",
      "Pair the <thing> with something pleasant, like {music|a snack}.",
      "Break the <thing> into tiny steps and do only the easiest.",
      "Give the <thing> a fixed slot, and promise yourself a treat afterwards.",
    ],
  },
  {
    topic: "Gadgets",
    things: words("printer, tablet, smart speaker, e-reader, webcam, remote, doorbell, smartwatch"),
    openers: [
      "the <thing> {keeps freezing|has gone haywire} again.",
      "why would <a thing> {disconnect|switch itself off} at random?",
      "I'm about ready to throw the <thing> out of the window.",
      "is there an easy fix for <a thing> that {ignores me|won't wake up}?",
    ],
    replies: [
      "Cut the power to the <thing> for a moment, then look for an update.",
      "That's maddening. A factory reset sorts out <a thing> {surprisingly often|most times}.",
      "Check how the <thing> is powered, since a weak supply causes odd faults.",
      "Unpair the <thing> and set it up {from scratch|afresh}.",
    ],
  },
  {
    topic: "Rest",
    things: words("day, week, shift, afternoon, meeting, commute, morning, journey"),
    openers: [
      "what a {long|draining} <thing> that was.",
      "I'm {wiped out|frazzled} after that <thing>. How do I switch off?",
      "my head is still buzzing from a {chaotic|hectic} <thing>.",
      "I could do with unwinding after a {rough|relentless} <thing>.",
    ],
    replies: [
      "After <a thing> like that, {a slow walk|a warm shower} does more than a screen will.",
      "That sounds like a tiring <thing>. Go easy on yourself {tonight|for a bit}.",
      "Jot down whatever is left over from the <thing>, so your mind can let go of it.",
      "Some water, some daylight and a stretch will help you shake off the <thing>.",
    ],
  },
  {
    topic: "Weather",
    things: words("drizzle, fog, wind, heat, frost, humidity, sleet, gloom"),
    openers: [
      "this <thing> is {getting to me|something else}.",
      "the <thing> outside has {scuppered|wrecked} my plans. What now?",
      "I'm hiding indoors from the <thing>{ today|}.",
      "suggest something to do while the <thing> lasts.",
    ],
    replies: [
      "The <thing> is a fine excuse for {a film|a jigsaw} and a blanket.",
      "With luck the <thing> will pass soon. Meanwhile, {ring someone|sort out a drawer}?",
      "You could wait out the <thing> with a {long|good} book.",
      "Let the <thing> win for today and do something small and cosy.",
    ],
  },
  {
    topic: "Presents",
    things: words(
      "teenager, new parent, retiring teacher, toddler, dinner host, student, grandparent",
    ),
    openers: [
      "what's a {decent|safe} present for <a thing>?",
      "I have to find a gift for <a thing> and I'm {stumped|out of ideas}.",
      "any {cheap|last-minute} gift ideas for <a thing>?",
      "what would <a thing> actually like to be given?",
    ],
    replies: [
      "For <a thing>, a nicer version of something used daily rarely misses.",
      "An outing together often beats an object, even for <a thing>.",
      "A well-chosen book with a note inside suits almost any <thing>.",
      "Something {homemade|edible} tends to go down well with <a thing>.",
    ],
  },
  {
    topic: "Spreadsheets",
    things: words("pivot table, lookup formula, bar chart, macro, filter, drop-down list, import"),
    openers: [
      "the <thing> in my spreadsheet is {misbehaving|showing nonsense}.",
      "why does <a thing> {skip|mangle} half my rows?",
      "I broke <a thing> in a shared sheet and need to fix it {quietly|fast}.",
      "how would you debug <a thing> that worked {yesterday|last week}?",
    ],
    replies: [
      "Check the range that the <thing> points at, as new rows often fall outside it.",
      "Stray spaces and numbers stored as text trip up <a thing> all the time.",
      "Rebuild the <thing> on a small copy of the data and see where it goes wrong.",
      "The version history should show what changed around the <thing>.",
    ],
  },
  {
    topic: "Tidying",
    things: words("wardrobe, pantry, desk, loft, hallway, bookcase, spare room, junk drawer"),
    openers: [
      "the <thing> has descended into chaos. Where do I {begin|even start}?",
      "I'm {finally|supposedly} decluttering the <thing> this weekend.",
      "how do people keep <a thing> tidy for more than {a day|a week}?",
      "I can't find anything in the <thing>{ lately|}.",
    ],
    replies: [
      "Empty the <thing> completely and put back only what you use.",
      "Take one corner of the <thing> at a time, with a box for giving away.",
      "Give everything in the <thing> a fixed place, and label it if you must.",
      "A short daily reset keeps <a thing> in order better than a big purge.",
    ],
  },
];

/** A remark or question of no consequence, and the assistant's answer to it. */
export function drawSmallTalk(say: Say, random: Random): Exchange {
  const { topic, things, openers, replies } = random.pick(THEMES);
  const slots = { thing: random.pick(things) };
  return { topic, prompt: sentence(say(openers, slots)), response: say(replies, slots) };
}
