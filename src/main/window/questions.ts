import type { Answer, OpenQuestion, Question } from "../../shared/window";

/** The questions that wait for the person. One that is withdrawn counts as denied. */
export class Questions {
  private readonly waiting = new Map<number, { question: OpenQuestion; settle: (answer: Answer) => void }>();
  private lastId = 0;

  constructor(private readonly changed: (questions: OpenQuestion[]) => void) {}

  get open(): OpenQuestion[] {
    return [...this.waiting.values()].map(({ question }) => question);
  }

  ask(question: Question, signal?: AbortSignal): Promise<Answer> {
    if (signal?.aborted) return Promise.resolve("deny");
    return new Promise((resolve) => {
      const id = ++this.lastId;
      const withdraw = () => settle("deny");
      const settle = (answer: Answer) => {
        signal?.removeEventListener("abort", withdraw);
        this.waiting.delete(id);
        this.changed(this.open);
        resolve(answer);
      };
      signal?.addEventListener("abort", withdraw);
      this.waiting.set(id, { question: { ...question, id }, settle });
      this.changed(this.open);
    });
  }

  answer(id: number, answer: Answer): void {
    this.waiting.get(id)?.settle(answer);
  }

  denyAll(): void {
    for (const { settle } of this.waiting.values()) settle("deny");
  }
}
