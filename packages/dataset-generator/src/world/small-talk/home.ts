import { words } from "../../engine/english.js";
import type { Theme } from "./theme.js";

export const HOME_THEMES: readonly Theme[] = [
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
  {
    topic: "Flat-pack furniture",
    things: words("bed frame, dresser, shoe rack, side table, cabinet, stool, cot"),
    openers: [
      "I've {finished|nearly finished} assembling <a thing> and there are screws left over.",
      "the instructions for this <thing> {make no sense|are just pictures of a sad man}.",
      "why does the <thing> I just put together {lean|creak} like that?",
      "I'm on the floor surrounded by bits of <thing>. {Any wisdom|Send help}.",
    ],
    replies: [
      "Loosen everything on the <thing>, square it up, then tighten again.",
      "Sort the fixings into piles before you touch the <thing> again.",
      "One panel of the <thing> may be in {backwards|upside down}. It happens to everyone.",
      "The maker probably has a video of that very <thing> being built.",
    ],
  },
  {
    topic: "Leftovers",
    things: words("soup, curry, stew, lasagne, risotto, chilli, casserole, pie"),
    openers: [
      "does <thing> freeze {well|all right}?",
      "I made far too much <thing> {again|yesterday}.",
      "what's the best way to {store|save} half a pot of <thing>?",
      "there's <thing> in the fridge and I can't face it {again|tonight}.",
    ],
    replies: [
      "Cool the <thing> quickly and freeze it in single portions.",
      "Label the <thing> before it goes in the freezer, or it'll become a mystery.",
      "Most <thing> keeps for a couple of days chilled, and far longer frozen.",
      "Box the <thing> up for a busy evening, and you'll thank yourself.",
    ],
  },
  {
    topic: "Lost things",
    things: words("keys, headphones, scissors, gloves, sunglasses, slippers, secateurs"),
    openers: [
      "my <thing> have {vanished|gone walkabout} again.",
      "I've turned the place upside down looking for the <thing>.",
      "I found the <thing> in {the fridge|the laundry basket}, so that's how today is going.",
      "how does a grown adult mislay <thing> this often?",
    ],
    replies: [
      "Giving the <thing> one home by the door works wonders.",
      "It happens to everyone. <Thing> have a talent for hiding.",
      "Next time you put the <thing> down, say aloud where. It helps, oddly.",
      "Coat pockets and sofa cushions account for most runaway <thing>.",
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
];
