from collections import Counter

import numpy as np

documents = """\
spam: Win money now, claim your FREE prize!
spam: Free money for you. Win, win, win
ham: Are we still meeting for lunch?
ham: The meeting notes are ready for you
""".strip().splitlines()


def tokens(text):
    return "".join(c for c in text.lower() if c.isalpha() or c.isspace()).split()


labels, texts = zip(*(line.split(": ", 1) for line in documents))
counts = Counter(word for text in texts for word in tokens(text))
print(counts.most_common(3), counts["absent"], sum(counts.values()))
vocabulary = {word: i for i, word in enumerate(sorted(counts))}
X = np.zeros((len(texts), len(vocabulary)))
for row, text in zip(X, texts):
    for word, count in Counter(tokens(text)).items():
        row[vocabulary[word]] = count

classes, y = np.unique(labels, return_inverse=True)
totals = np.eye(len(classes))[y].T @ X + 1
log_p = np.log(totals / totals.sum(axis=1)[:, None])
for message in ["free lunch money", "notes for the meeting"]:
    scores = log_p[:, [vocabulary[w] for w in tokens(message) if w in vocabulary]].sum(axis=1)
    posterior = np.exp(scores - np.logaddexp.reduce(scores))
    print(f"{message!r:25} {classes[posterior.argmax()]:5} {posterior.max():.3f}")
print(classes, y, classes.tolist())
