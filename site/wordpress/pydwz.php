<?php
/**
 * Plugin Name: pydwz
 * Description: DWZ-Rechner, Turnier, Saison, Simulator und Ergebnisseiten. Als Block oder Shortcode [pydwz]. Mehr unter Werkzeuge → pydwz.
 * Version: 0.1.0
 * Author: the pydwz contributors
 * License: MIT
 * Requires at least: 6.1
 * Requires PHP: 7.4
 * Update URI: false
 */

defined('ABSPATH') || exit;

require __DIR__ . '/pages.php';
require __DIR__ . '/frame.php';
require __DIR__ . '/screen.php';

function pydwz_say($de, $en) {
    return strpos(determine_locale(), 'de') === 0 ? $de : $en;
}

add_shortcode('pydwz', 'pydwz_frame');
add_action('admin_init', 'pydwz_split_old_option');
// WordPress opens this screen, and so runs its changes, only for those with the capability.
add_action('admin_menu', fn () => add_management_page('pydwz', 'pydwz', 'unfiltered_html', 'pydwz', 'pydwz_screen'));

add_action('init', function () {
    $needs = ['wp-blocks', 'wp-block-editor', 'wp-components', 'wp-element', 'wp-server-side-render'];
    wp_register_script('pydwz-blocks', plugins_url('wordpress/blocks.js', __FILE__), $needs, filemtime(__DIR__ . '/wordpress/blocks.js'), true);
    foreach (['app' => ['view', 'lang', 'theme', 'accent', 'link'], 'page' => ['page']] as $block => $keys) {
        register_block_type("pydwz/$block", [
            'api_version' => 3,
            'editor_script' => 'pydwz-blocks',
            'attributes' => array_fill_keys([...$keys, 'title', 'height'], ['type' => 'string']),
            'supports' => ['align' => ['wide', 'full'], 'html' => false],
            'render_callback' => function ($attributes) use ($block, $keys) {
                $given = array_filter(wp_array_slice_assoc($attributes, [...$keys, 'title', 'height']), fn ($value) => is_string($value) && $value !== '');
                return $block === 'page' && !isset($given['page']) ? '' : '<div ' . get_block_wrapper_attributes() . '>' . pydwz_frame($given) . '</div>';
            },
        ]);
    }
});

add_action('enqueue_block_editor_assets', function () {
    $told = [
        'german' => pydwz_say(true, false),
        'pages' => pydwz_page_names(),
        'screen' => current_user_can('unfiltered_html') ? admin_url('tools.php?page=pydwz') : '',
    ];
    wp_add_inline_script('pydwz-blocks', 'var pydwzEditor = ' . wp_json_encode($told) . ';', 'before');
});
