# Round 1 builds a page whose button is dead, and the evaluator's click shows it. Round 2 mends it, and sprint 1
# passes. Round 3 is sprint 2.
- role: sprint-planner
  round: 1
  turns:
    - calls:
        - Write:
            file_path: plan.md
            content: |
              # Shelf
              A static page with no dependencies; the books live in localStorage.
              Look: a library card. Serif type, ink on warm paper, one oxblood accent.

              1. Add books: index.html, style.css, shelf.js
              2. Mark books as read: shelf.js, style.css
        - Write:
            file_path: sprint-contract.md
            content: |
              # Sprint 1
              1. Typing a title and clicking "Add book" puts it on the list.
              2. The list survives a reload.
    - calls:
        - Finish: {summary: Add books to a reading list, start: python -m http.server --bind 127.0.0.1 $PORT}
- role: generator
  round: 1
  turns:
    - calls:
        - Write:
            file_path: index.html
            content: |
              <!doctype html>
              <html lang="en">
              <meta charset="utf-8">
              <meta name="viewport" content="width=device-width">
              <title>Shelf</title>
              <link rel="stylesheet" href="style.css">
              <main>
                <h1>Shelf</h1>
                <p class="entry">
                  <input id="title" aria-label="Title" placeholder="A title worth your time">
                  <button id="add">Add book</button>
                </p>
                <ol id="books"></ol>
              </main>
              <script src="shelf.js"></script>
        - Write:
            file_path: style.css
            content: |
              :root { --ink: #27211b; --paper: #fbf5e6; --rule: #d9c9a3; --accent: #7d1d24; }
              body { margin: 0; background: #e6d9ba; color: var(--ink); font: 1.25rem/1.5 Palatino, Georgia, serif; }
              main { max-width: 30rem; margin: 12vh auto; padding: 2rem 2.5rem; background: var(--paper);
                     border-top: .6rem solid var(--accent); box-shadow: .5rem .5rem 0 var(--rule); }
              h1 { margin: 0; font-size: 3.5rem; font-style: italic; font-weight: 400; }
              .entry { display: flex; gap: 1rem; }
              #title { flex: 1; min-width: 0; border: 0; border-bottom: 2px solid; background: none; font: inherit; }
              button { padding: .4rem 1rem; border: 0; background: var(--accent); color: var(--paper); font: inherit;
                       cursor: pointer; transition: background .15s; }
              button:hover { background: var(--ink); }
              li { padding: .5rem 0; border-bottom: 1px solid var(--rule); }
        - Write:
            file_path: shelf.js
            content: |
              const books = JSON.parse(localStorage.books ?? "[]");
              const title = document.querySelector("#title");

              function row(book) {
                const item = document.createElement("li");
                item.append(book.title);
                return item;
              }

              function show() {
                localStorage.books = JSON.stringify(books);
                document.querySelector("#books").replaceChildren(...books.map(row));
              }

              document.querySelector("#add-book")?.addEventListener("click", () => {
                if (title.value.trim()) books.push({ title: title.value.trim() });
                title.value = "";
                show();
              });
              show();
    - calls: [Finish: {summary: Add books to a reading list}]
- role: evaluator
  round: 1
  turns:
    - &open {calls: [Browser: {action: open}]}
    - &type {calls: [Browser: {action: type, selector: "#title", text: Middlemarch}]}
    - &add {calls: [Browser: {action: click, selector: Add book}]}
    - &look {calls: [Browser: {action: screenshot}]}
    - calls:
        - Finish:
            summary: The Add book button does nothing.
            verdict: fail
            findings:
              - {location: Add book, severity: high, description: I typed a title and clicked; the list stayed empty.}

- role: sprint-planner
  round: 2
  turns:
    - calls:
        - Edit:
            file_path: sprint-contract.md
            old_string: puts it on the list.
            new_string: puts it on the list and clears the field. The last try's button was dead.
    - calls: [Finish: {summary: Add books to a reading list}]
- role: generator
  round: 2
  turns:
    - calls: [Read: {file_path: shelf.js}]
    - say: The script listens on an id that the page doesn't have.
      calls: [Edit: {file_path: shelf.js, old_string: '"#add-book")?.', new_string: '"#add").'}]
    - calls: [Finish: {summary: The button's listener is now on the id that the page has.}]
- role: evaluator
  round: 2
  turns:
    - *open
    - *type
    - *add
    - *open
    - calls: [Read: {file_path: .}]
    - calls: [Finish: {summary: "A book can be added, and is there after a reload.", verdict: pass}]

- role: sprint-planner
  round: 3
  turns:
    - calls:
        - Write:
            file_path: sprint-contract.md
            content: |
              # Sprint 2
              1. Ticking a book marks it as read, and strikes it through.
              2. The mark survives a reload.
    - calls: [Finish: {summary: Mark books as read}]
- role: generator
  round: 3
  turns:
    - calls: [Read: {file_path: shelf.js}, Read: {file_path: style.css}]
    - calls:
        - Edit:
            file_path: shelf.js
            old_string: |2
                item.append(book.title);
            new_string: |2
                const label = document.createElement("label");
                const tick = Object.assign(document.createElement("input"), { type: "checkbox", checked: book.read });
                tick.addEventListener("change", () => {
                  book.read = tick.checked;
                  show();
                });
                label.append(tick, " ", book.title);
                item.append(label);
        - Edit:
            file_path: style.css
            old_string: "li {"
            new_string: |-
              label { accent-color: var(--accent); cursor: pointer; }
              label:has(:checked) { text-decoration: line-through var(--accent); }
              li {
    - calls: [Finish: {summary: Each book has a tick box that is stored with it.}]
- role: evaluator
  round: 3
  turns:
    - *open
    - *type
    - *add
    - calls: [Browser: {action: click, selector: Middlemarch}]
    - *open
    - calls: [Finish: {summary: A ticked book is struck through and stays ticked., verdict: pass}]
