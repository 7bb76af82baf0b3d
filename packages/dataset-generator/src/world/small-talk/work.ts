import { words } from "../../engine/english.js";
import type { Theme } from "./theme.js";

export const WORK_THEMES: readonly Theme[] = [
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
    topic: "Presentations",
    things: words("slide deck, pitch, demo, workshop, progress update, speech, webinar"),
    openers: [
      "I have <a thing> coming up and I'm {already nervous|nowhere near ready}.",
      "how do I stop <a thing> from {dragging|sending people to sleep}?",
      "my <thing> {overran|fell a bit flat} in the dry run.",
      "what's a good way to open <a thing>?",
    ],
    replies: [
      "Open the <thing> with the one point you want remembered.",
      "Rehearse the first minute of the <thing> until it's automatic.",
      "Cut the <thing> down and leave room for questions.",
      "A concrete example early in the <thing> wakes everyone up.",
    ],
  },
  {
    topic: "Vocabulary",
    things: words(
      "ephemeral, serendipity, obfuscate, pedantic, quixotic, laconic, ersatz, mercurial",
    ),
    openers: [
      "I dropped the word '<thing>' into conversation and got {a blank look|a funny look}.",
      "is it showing off to write '<thing>' in {an email|a text}?",
      "I keep meeting the word '<thing>' and {it's growing on me|now I can't unsee it}.",
      "would most people understand '<thing>', or should I {find something plainer|leave it out}?",
    ],
    replies: [
      "'<Thing>' is a lovely word, but a plainer one travels further.",
      "Used once, '<thing>' adds colour. Used often, it starts to grate.",
      "It depends on the company: keen readers will take '<thing>' in their stride.",
      "I'm fond of '<thing>' myself, as long as the context explains it.",
    ],
  },
  {
    topic: "Awkward moments",
    things: words("invitation, favour, group chat, lunch date, sales call, committee, house party"),
    openers: [
      "how do I {wriggle|get} out of <a thing> without offending anyone?",
      "I said yes to <a thing> and {regretted it at once|now I'm dreading it}.",
      "is it rude to {ignore|sit on} a message about <a thing>?",
      "I need a polite way to say no to <a thing>.",
    ],
    replies: [
      "Be warm and brief about the <thing>, and skip the elaborate excuse.",
      "A prompt, kind reply about the <thing> beats a long silence.",
      "People mind much less than we fear. Just be straight about the <thing>.",
      "Thank them, bow out of the <thing>, and offer something smaller if you like.",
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
    topic: "Aches",
    things: words("neck, shoulder, wrist, knee, lower back, ankle, hip"),
    openers: [
      "my <thing> is {a bit stiff|grumbling} after too long at the desk.",
      "I {slept funny|sat badly} and now my <thing> is complaining.",
      "know any {gentle|quick} stretches for a tight <thing>?",
      "is heat or cold better for a {sore|niggly} <thing>?",
    ],
    replies: [
      "Warmth and slow, easy movement usually loosen a stiff <thing>.",
      "Keep the <thing> moving gently, and get it seen if it lingers.",
      "Get up every so often and give the <thing> a change of position.",
      "Try a warm compress on the <thing>, and stop anything that feels sharp.",
    ],
  },
];
