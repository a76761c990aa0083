// The progress file only grows, whoever writes it.

// Gives the file, and how many lines it gained.
function addProgress(files, path, other) {
  return alone("progress", async () => {
    const own = (await files.read(path)) ?? GIVEN.progressHeader;
    // Python's usual write is the file and one more line, which needs no parsing.
    const isLonger = other.startsWith(`${own}\n`);
    const added = isLonger
      ? linesIn(other.slice(own.length))
      : missingLines(linesIn(own), linesIn(other));
    const content = [own, ...added].join("\n");
    const file = await files.save(path, { type: "file", format: "text", content });
    return { file, count: added.length };
  });
}

function keepProgress(files) {
  const { contents } = files;
  const save = contents.save.bind(contents);
  // To add a line, Python reads the file and writes it back. Another Python may come between.
  contents.save = async (path, model) => {
    if (nameOf(path) !== GIVEN.progressFile) return save(path, model);
    const { content = "", format } = model;
    const bytes = () => Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
    const text = format === "base64" ? new TextDecoder().decode(bytes()) : content;
    return (await addProgress(files, path, text)).file;
  };

  // The site cannot bring this file: JupyterLite would take it for JSON.
  const begin = () => addProgress(files, GIVEN.progressFile, "");
  contents.fileChanged.connect((_, { oldValue }) => {
    if (oldValue?.path === GIVEN.progressFile) begin(); // it was deleted or renamed
  });
  begin();
}
