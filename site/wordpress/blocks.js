// The editor's side of the two blocks. pydwz.php has their attributes, and draws them.
(() => {
  const { createElement: make } = wp.element;
  const { InspectorControls, useBlockProps } = wp.blockEditor;
  const { BaseControl, ColorPalette, Disabled, ExternalLink } = wp.components;
  const { PanelBody, Placeholder, SelectControl, TextControl } = wp.components;
  const { german, pages, screen } = pydwzEditor;
  /** @type {(de: string, en: string) => string} */
  const say = (de, en) => (german ? de : en);
  const PREVIEW_HEIGHT = "480";
  const APP = { title: say("DWZ-Rechner", "DWZ calculator"), icon: "calculator" };
  const PAGE = { title: say("DWZ-Ergebnisseite", "DWZ published page"), icon: "editor-table" };

  /**
   * A text field, or with `choices` a list of values and their words.
   * @param {BlockProps} block
   * @param {string} key
   * @param {string} label
   * @param {string[][]} [choices]
   */
  const field = ({ attributes, setAttributes }, key, label, choices) =>
    make(choices ? SelectControl : TextControl, {
      label,
      value: attributes[key] ?? "",
      options: choices?.map(([value, words]) => ({ value, label: words })),
      onChange: (/** @type {string} */ value) => setAttributes({ [key]: value || undefined }),
    });

  /** @param {BlockProps} block */
  const preview = ({ name, attributes }) =>
    make(
      Disabled,
      // A frame that only gets another #link keeps its look. A new key makes it load again.
      { key: JSON.stringify({ ...attributes, title: "" }) },
      make(wp.serverSideRender, {
        block: name,
        attributes: { ...attributes, align: undefined, height: PREVIEW_HEIGHT },
      }),
    );

  /**
   * @param {BlockProps} block
   * @param {unknown} content
   * @param {unknown[]} settings
   */
  function withSettings(block, content, ...settings) {
    const title = field(block, "title", say("Titel für Screenreader", "Title for screen readers"));
    const panel = make(PanelBody, { title: say("Einstellungen", "Settings") }, ...settings, title);
    return make("div", useBlockProps(), make(InspectorControls, null, panel), content);
  }

  /** @param {BlockProps} block */
  function editApp(block) {
    const { accent } = block.attributes;
    const colour = make(ColorPalette, {
      colors: [],
      value: accent && `#${accent}`,
      onChange: (/** @type {string | undefined} */ hex) =>
        block.setAttributes({ accent: hex?.slice(1) }),
    });
    return withSettings(
      block,
      preview(block),
      field(block, "view", say("Ansicht", "View"), [
        ["", say("Rechner", "Calculator")],
        ["tournament", say("Turniere", "Events")],
        ["season", say("Personen", "People")],
        ["simulator", "Simulator"],
      ]),
      field(block, "lang", say("Sprache", "Language"), [
        ["", say("Wie vom Besucher gewählt", "As the visitor chose")],
        ["de", "Deutsch"],
        ["en", "English"],
      ]),
      field(block, "theme", say("Hell oder dunkel", "Light or dark"), [
        ["", say("Wie das Gerät", "As the device")],
        ["light", say("Hell", "Light")],
        ["dark", say("Dunkel", "Dark")],
      ]),
      make(BaseControl, { label: say("Vereinsfarbe", "Club colour") }, colour),
      field(block, "link", say("Werte aus einem pydwz-Link", "Values from a pydwz link")),
    );
  }

  /** @param {BlockProps} block */
  function editPage(block) {
    const { page } = block.attributes;
    const names = [...new Set([...pages, page ?? ""])].filter(Boolean);
    const choice = field(block, "page", say("Seite", "Page"), [
      ["", say("Bitte wählen", "Please choose")],
      ...names.map((name) => [name, name]),
    ]);
    const upload =
      screen &&
      make(
        "p",
        null,
        make(ExternalLink, { href: screen }, say("Seite hochladen", "Upload a page")),
      );
    if (page) return withSettings(block, preview(block), choice, upload);
    const instructions = pages.length
      ? ""
      : say(
          "Es gibt noch keine Seite. Ein Redakteur lädt sie unter Werkzeuge, pydwz hoch. Lade danach den Editor neu.",
          "There is no page yet. An editor uploads one under Tools, pydwz. Then reload this screen.",
        );
    const asking = make("div", null, pages.length > 0 && choice, upload);
    const { title: label, icon } = PAGE;
    return withSettings(block, make(Placeholder, { label, icon, instructions }, asking));
  }

  const shared = { category: "embed", keywords: ["pydwz", "Schach", "chess", "Elo"] };
  wp.blocks.registerBlockType("pydwz/app", {
    ...shared,
    ...APP,
    description: say(
      "Rechner, Turniere, Personen oder Simulator. Eingaben bleiben beim Besucher.",
      "Calculator, events, people or simulator. Entries stay on the visitor's device.",
    ),
    edit: editApp,
  });
  wp.blocks.registerBlockType("pydwz/page", {
    ...shared,
    ...PAGE,
    description: say(
      "Tabelle und Ergebnisse, die du mit pydwz veröffentlicht hast.",
      "Standings and results that you published with pydwz.",
    ),
    edit: editPage,
  });
})();
