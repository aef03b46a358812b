(() => {
  const sum = (values) => values.reduce((a, b) => a + b, 0);

  // The package's rounding rule. Twelve digits drop the float error that would hide a tie.
  const scaled = (value, digits) => Number((value * 10 ** digits).toPrecision(12));
  const units = (value, digits) => Math.floor(scaled(value, digits) + 0.5);
  const text = (value, digits, count = units(value, digits)) =>
    value > 0 && count === 0 ? value.toExponential(1) : (count / 10 ** digits).toFixed(digits);
  function totals(values, digits) {
    const counts = values.map((value) => units(value, digits));
    for (let i = values.length - 1; i >= 0; i--) {
      const tie = counts[i] - scaled(values[i], digits) === 0.5;
      if (tie && sum(counts) > 10 ** digits) counts[i]--;
    }
    return values.map((value, i) => text(value, digits, counts[i]));
  }

  // The other probabilities share what is left, in their present proportions if they have any.
  function withValue(start, now, i, value) {
    const others = (values) => sum(values.filter((_, j) => j !== i));
    const shares = [now, start, now.map(() => 1)].find((values) => others(values) > 0);
    return shares.map((share, j) => (j === i ? value : ((1 - value) * share) / others(shares)));
  }

  function add(parent, tag, properties = {}) {
    return parent.appendChild(Object.assign(document.createElement(tag), properties));
  }

  function addSlider(parent, colour, onInput) {
    const label = add(parent, "label");
    const name = add(label, "span");
    const shown = add(label, "span", { ariaHidden: "true" });
    const input = add(label, "input", { type: "range", min: 0, max: 1, step: 0.001 });
    input.style.accentColor = colour;
    input.addEventListener("input", () => onInput(Number(input.value)));
    return (title, value) => {
      name.textContent = title;
      shown.textContent = text(value, 3);
      input.value = value;
    };
  }

  function fillWorksheet(root, state, sheet) {
    const rows = root.querySelectorAll("tbody tr");
    const fill = (row, values) =>
      row.querySelectorAll("td").forEach((cell, i) => (cell.textContent = values[i]));
    const priors = totals(state.prior, 3);
    state.hypotheses.forEach((_, h) =>
      fill(rows[h], [
        priors[h], text(sheet.likelihood[h], 3), text(sheet.joint[h], 4), sheet.posteriors[h],
      ]));
    const total = totals(sheet.marginals, 4)[state.given];
    fill(rows[rows.length - 1], ["1.000", "", total, sheet.total > 0 ? "1.000" : "none"]);
    root.querySelector("caption").textContent = `Given ${state.observations[state.given]}`;
  }

  function compute(state) {
    const likelihood = state.likelihood.map((row) => row[state.given]);
    const joint = likelihood.map((value, h) => state.prior[h] * value);
    const marginals = state.observations.map((_, d) =>
      sum(state.likelihood.map((row, h) => state.prior[h] * row[d])));
    const total = marginals[state.given];
    const posterior = joint.map((value) => (total > 0 ? value / total : 0));
    const posteriors = total > 0 ? totals(posterior, 3) : joint.map(() => "none");
    return { likelihood, joint, marginals, total, posterior, posteriors };
  }

  function addPicture(root, colours) {
    const population = add(root, "div", { className: "bn-population", role: "img" });
    const key = add(root, "p");
    const bar = add(root, "div", { className: "bn-posterior", ariaHidden: "true" });
    const verdict = add(root, "p", { role: "status" });
    const parts = colours.map((colour) => {
      const strip = add(population, "div");
      const [seen, share] = [add(strip, "div"), add(bar, "div")];
      strip.style.background = `${colour}2e`;
      seen.style.background = share.style.background = colour;
      return { strip, seen, share };
    });
    return (state, sheet) => {
      const given = state.observations[state.given];
      parts.forEach(({ strip, seen, share }, h) => {
        strip.style.width = `${100 * state.prior[h]}%`;
        seen.style.height = `${100 * sheet.likelihood[h]}%`;
        share.style.width = `${100 * sheet.posterior[h]}%`;
      });
      population.ariaLabel = "A strip per hypothesis, as wide as its prior, filled to its likelihood";
      key.textContent = `Above: all cases, with ${given} in solid colour. Below: the solid part alone.`;
      const beliefs = state.hypotheses.map((name, h) => `${name} ${sheet.posteriors[h]}`);
      verdict.textContent = sheet.total > 0
        ? `Posterior: ${beliefs.join(", ")}.`
        : `${given} is impossible with these numbers, so there is no posterior.`;
    };
  }

  function start(root) {
    const first = JSON.parse(root.dataset.state);
    let state = structuredClone(first);
    const controls = add(root, "div", { className: "bn-controls" });
    root.prepend(controls);

    const choice = add(add(controls, "label", { textContent: "What you observe" }), "select");
    first.observations.forEach((name) => add(choice, "option", { textContent: name }));
    choice.addEventListener("change", () => { state.given = choice.selectedIndex; draw(); });

    // Of two priors, one fixes the other.
    const free = first.hypotheses.length === 2 ? first.hypotheses.slice(0, 1) : first.hypotheses;
    const priorSliders = free.map((_, h) => addSlider(controls, first.colours[h], (value) => {
      state.prior = withValue(first.prior, state.prior, h, value);
      draw();
    }));
    const likelihoodSliders = first.colours.map((colour, h) => addSlider(controls, colour, (value) => {
      state.likelihood[h] = withValue(first.likelihood[h], state.likelihood[h], state.given, value);
      draw();
    }));
    const reset = add(controls, "button", { type: "button", textContent: "Reset" });
    reset.addEventListener("click", () => { state = structuredClone(first); draw(); });
    const drawPicture = addPicture(root, first.colours);

    function draw() {
      const sheet = compute(state);
      const given = state.observations[state.given];
      choice.selectedIndex = state.given;
      priorSliders.forEach((set, h) => set(`Prior: P(${state.hypotheses[h]})`, state.prior[h]));
      likelihoodSliders.forEach((set, h) =>
        set(`Likelihood: P(${given} | ${state.hypotheses[h]})`, sheet.likelihood[h]));
      fillWorksheet(root, state, sheet);
      drawPicture(state, sheet);
    }
    draw();
  }

  for (const root of document.querySelectorAll(".bn-live")) {
    if (!root.querySelector(".bn-controls")) start(root);
  }
})();
