// Reads a typed number. The text is parsed, and never run.
// course_tools/tutor/learner/typed.py explains the grammar, and tests/tutor/test_typed.py compares the two.

/** Throws the name of some advice where the text is no number, or can be read in two ways. */
const numberIn = (() => {
  const LONGEST = 200;
  const SAME_AS = {
    "":
      "\u061c\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u2060\u2066\u2067\u2068" +
      "\u2069\ufe0f\ufeff",
    " ": "\t\n\r\u00a0\u2002\u2003\u2007\u2009\u200a\u202f\u3000",
    "-": "\u2010\u2011\u2012\u2013\u2014\u2212\ufe63",
    "*": "×✕✖∗",
    "·": "⋅∙•",
    "/": "⁄∕",
    " / ": "÷",
    "(": "[{",
    ")": "]}",
    ".": "\u066b。",
    ",": "\u060c、",
    "'": "\u066c’_",
    "%": "\u066a",
  };
  const ZEROS = "\u0660\u06f0\u0966\u09e6\u0e50";
  const TWO_WAYS = [
    /(^|[^\d.])0[xX]/, // 0x10
    /^[^.]*\d·\d[^.]*$/, // 0·75
    /\+-/, // 0.5+-0.1
    /\d \d{3}\/\d{3}/, // 1 250/2000
    /\.\d*\(\d+\)/, // 0.1(6)
    /^-?[\d.]+( \([\d./ %]+\)|\((\d+ ?\/ ?\d+|[\d.]+%)\))$/, // 0.75 (3/4)
    / \/ [\d.]+[-+*/]|\d[-+][\d.]+ \/ /, // 3 / 3+5
    /√ ?[\d.]+[+/]|\^ ?1\//, // √36/4 and 9^1/2
    /(^[^%]*|[^%) ] ?)\/ ?[\d.]+ ?%/, // 100/3%
    /^(?!1 ?-)[^%]*[\d)] ?[-+] ?[\d.]+ ?%$/, // 100-20%
  ];
  const DIGITS = /[\d.]+([ ,'][\d.]+)+/g;
  const GROUPS = /^[1-9]\d{0,2}([ ,'])\d{3}(\1\d{3})*(\.\d*)?$/;
  const MIXED = /^(-?)(\d+) (\d\d?)\/(\d\d?)( ?%)?$/;
  const TOKEN = /(?:\d+ ?)?[¼-¾⅐-⅞]|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|[⁺⁻]?[⁰¹²³⁴-⁹]+|[^ ]/g;

  function usual(typed) {
    const code = typed.codePointAt(0);
    const sign = code >= 0xff01 && code < 0xff5f ? String.fromCharCode(code - 0xfee0) : typed;
    const digit = [...ZEROS].map((zero) => code - zero.charCodeAt(0)).find((n) => n >= 0 && n < 10);
    return digit ?? Object.keys(SAME_AS).find((key) => SAME_AS[key].includes(sign)) ?? sign;
  }

  const joined = (text) =>
    text.replace(DIGITS, (run) => (GROUPS.test(run) ? run.replace(/[ ,']/g, "") : run));

  function bracketsMatch(text) {
    let depth = 0;
    return [...text].every((sign) => (depth += (sign === "(") - (sign === ")")) >= 0) && !depth;
  }

  function finite(value) {
    if (!Number.isFinite(value)) throw "unreadable";
    return value;
  }

  function valueOf(text) {
    if (!bracketsMatch(text)) throw "brackets";
    const tokens = text.match(TOKEN) ?? [];
    const sees = (pattern) => pattern.test(tokens[0] ?? "");
    const take = (pattern) => sees(pattern) && tokens.shift();

    function sum() {
      let value = product();
      for (let sign; (sign = take(/^[-+]/)); ) value += sign === "+" ? product() : -product();
      return finite(value);
    }
    function product() {
      let [value, hasDivided] = [signed(), false];
      for (let sign; (sign = take(/^[*·xX/]/)) || sees(/^[(√]/); ) {
        if (hasDivided && !sign) throw "two_ways"; // 6/2(1+2)
        const other = signed();
        hasDivided = sign === "/";
        if (hasDivided && other === 0) throw "zero";
        value = finite(hasDivided ? value / other : value * other);
      }
      return value;
    }
    function signed() {
      const sign = take(/^[-+]/);
      if (sign) return sign === "+" ? signed() : -signed();
      return power();
    }
    function power() {
      let value = single();
      const raised = take(/^[⁺⁻]?[⁰¹²³⁴-⁹]/);
      if (raised) value = finite(value ** Number(raised.normalize("NFKC").replace("−", "-")));
      if (take(/^%/)) {
        if (sees(/^\(/)) throw "two_ways"; // 75% (3/4)
        value /= 100;
      }
      return take(/^\^/) ? finite(value ** signed()) : value;
    }
    function single() {
      if (take(/^√/)) return finite(Math.sqrt(single()));
      if (take(/^\(/)) {
        const value = sum();
        if (take(/^\)/)) return value;
      } else if (sees(/^\d* ?[¼-¾⅐-⅞]/)) {
        const token = tokens.shift();
        const [top, bottom] = token.at(-1).normalize("NFKC").split("⁄");
        return Number(token.slice(0, -1)) + top / bottom;
      } else if (sees(/^\.?\d/)) return finite(Number(tokens.shift()));
      throw "unreadable";
    }

    const value = sum();
    if (tokens.length) throw "unreadable";
    return value;
  }

  return (typed) => {
    if ([...typed].length > LONGEST) throw "long";
    const tidy = [...typed].map(usual).join("").replace(/ +/g, " ").replace(/^ | $/g, "");
    if (!tidy) throw "blank";
    let text = tidy
      .replace(/^[=≈~] ?/, "")
      .replaceAll("**", "^")
      .replace(/[sS](qrt|QRT) ?\(/g, "√(");
    const mixed = text.match(MIXED);
    if (mixed && Number(mixed[3]) < Number(mixed[4])) text = text.replace(MIXED, "$1($2+$3/$4)$5");
    if (TWO_WAYS.some((pattern) => pattern.test(text))) throw "two_ways";
    if (joined(text).includes(",")) throw "comma";
    const value = valueOf(joined(text));
    // 15,500 is 15.5 in much of the world. 1,500/2,000 has the same value everywhere.
    const withPoints = text.replace(DIGITS, (run) => run.replace(/^(\d+),(\d+)$/, "$1.$2"));
    if (Math.abs(value - valueOf(joined(withPoints))) > 1e-9 * Math.abs(value)) throw "thousands";
    return value;
  };
})();
