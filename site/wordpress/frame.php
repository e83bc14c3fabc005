<?php
// The frame that the shortcode and the blocks show.

defined('ABSPATH') || exit;

// Without allow-same-origin: a page has no access to the site's cookies, storage or documents.
const PYDWZ_SANDBOX = 'allow-scripts allow-modals allow-popups allow-popups-to-escape-sandbox';
// Before a page: it may request nothing, its #links stay in the frame, and it tells fit.js its height.
// Off the screen, Chromium calls no ResizeObserver, and may lay the frame out only after it has loaded.
const PYDWZ_PREAMBLE = <<<'HTML'
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:; form-action 'none'">
<base href="about:srcdoc">
<script>{
const report = () => {
  const height = document.documentElement.offsetHeight;
  if (height) parent.postMessage({ pydwz: "height", height: height + 1 }, "*");
  else setTimeout(report, 200);
};
new ResizeObserver(report).observe(document.documentElement);
for (const type of ["load", "message"]) addEventListener(type, report);
}</script>
HTML;

// Not esc_attr: it leaves "&lt;" as it is, so that a page's text would turn into markup.
// Brackets and line breaks would be rewritten by the filters that run after a shortcode.
function pydwz_escape($text) {
    return strtr(htmlspecialchars($text, ENT_QUOTES | ENT_SUBSTITUTE, 'UTF-8'), ['[' => '&#91;', ']' => '&#93;', "\n" => '&#10;', "\r" => '']);
}

function pydwz_frame($given) {
    $keys = array_map('html_entity_decode', array_filter((array) $given, 'is_string', ARRAY_FILTER_USE_KEY));
    $own = ['page' => null, 'link' => '', 'title' => 'pydwz', 'height' => 900];
    ['page' => $page, 'link' => $link, 'title' => $title, 'height' => $height] = $keys + $own;
    $frame = ['title' => $title, 'style' => 'width:100%;border:0;height:' . (absint($height) ?: 900) . 'px'];
    if ($page === null) {
        $options = http_build_query(['embed' => 1] + array_diff_key($keys, $own), '', '&');
        $fragment = ltrim(preg_replace('/^[^#]*#/', '', $link) . "&$options", '&');
        $frame += ['src' => plugins_url('index.html', __FILE__) . "#$fragment", 'allow' => 'clipboard-write; web-share', 'data-pydwz' => ''];
    } elseif ($html = pydwz_page(pydwz_page_name($page))) {
        $frame += ['sandbox' => PYDWZ_SANDBOX, 'data-pydwz-page' => '', 'srcdoc' => PYDWZ_PREAMBLE . $html];
    } else {
        return '<p>' . pydwz_escape(pydwz_say("pydwz: Die Seite „{$page}“ gibt es nicht.", "pydwz: There is no page “{$page}”.")) . '</p>';
    }
    wp_enqueue_script('pydwz-fit', plugins_url('fit.js', __FILE__), [], filemtime(__DIR__ . '/fit.js'), true);
    $attributes = array_map(fn ($name) => $name . '="' . pydwz_escape($frame[$name]) . '"', array_keys($frame));
    return '<iframe ' . implode(' ', $attributes) . '></iframe>';
}
