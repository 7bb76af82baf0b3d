// Invented rows in the shapes of two public benchmarks.

export function longMemEvalRow(id: string, fields: object = {}) {
  return {
    question_id: id,
    question_type: "single-session-user",
    question: "Where do I live?",
    question_date: "2023/04/10 (Mon) 23:07",
    answer: "Ghent",
    answer_session_ids: ["answer_1"],
    haystack_session_ids: ["answer_1", "filler_2"],
    haystack_dates: ["2023/04/09 (Sun) 18:30", "2023/04/02 (Sun) 09:00"],
    haystack_sessions: [
      [
        { role: "user", content: "I moved to Ghent.", has_answer: true },
        { role: "assistant", content: "Welcome!", has_answer: false },
      ],
      [
        { role: "assistant", content: "Hello." },
        { role: "user", content: "Any soup ideas?" },
      ],
    ],
    ...fields,
  };
}

export const LOCOMO = {
  sample_id: "conv-0",
  conversation: {
    speaker_a: "Ana",
    speaker_b: "Bo",
    session_1_date_time: "1:56 pm on 3 May, 2023",
    session_1: [
      { speaker: "Ana", dia_id: "D1:1", text: "I adopted a cat called Miso." },
      { speaker: "Bo", dia_id: "D1:2", text: "Here is my dog.", blip_caption: "a photo of a dog" },
    ],
    session_2_date_time: "12:09 am on 10 June, 2023",
    session_2: [{ speaker: "Bo", dia_id: "D2:1", text: "How is Miso?" }],
    session_3_date_time: "9:00 am on 1 July, 2023",
  },
  qa: [
    {
      question: "In what year did Ana adopt?",
      answer: 2023,
      evidence: ["D1:1; D:2:01"],
      category: 2,
    },
    { question: "What is Bo's cat called?", adversarial_answer: "Miso", evidence: [], category: 5 },
  ],
};
