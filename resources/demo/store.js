const key = "conversations";

/** Newest first. Read each time, since two panes may share the storage. */
export const conversations = () => JSON.parse(localStorage.getItem(key) ?? "[]");

export function save(conversation) {
  const kept = [conversation, ...conversations().filter(({ id }) => id !== conversation.id)];
  // When the storage is full, the oldest conversations make room.
  for (; kept.length > 0; kept.pop()) {
    try {
      return localStorage.setItem(key, JSON.stringify(kept));
    } catch (error) {
      if (error.name !== "QuotaExceededError") throw error;
    }
  }
}
