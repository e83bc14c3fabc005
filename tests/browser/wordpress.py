"""A fresh WordPress from Debian's package, on this computer only and cut off from all others."""

import getpass
import re
import shutil
import socket
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

SOURCE = Path("/usr/share/wordpress")
MARIADB = shutil.which("mariadbd") or shutil.which("mariadbd", path="/usr/sbin")
PACKAGES = "wordpress wordpress-theme-twentytwentythree php-cli php-mysql mariadb-server-core"
IS_INSTALLED = bool(SOURCE.is_dir() and MARIADB and shutil.which("php"))
PASSWORD = "only-for-this-test"
CONFIG = """<?php
define('DB_NAME', 'club'); define('DB_USER', 'club'); define('DB_PASSWORD', '');
define('DB_HOST', 'localhost:{socket}'); define('DB_CHARSET', 'utf8mb4');
define('WP_HOME', '{url}'); define('WP_SITEURL', '{url}'); define('FS_METHOD', 'direct');
define('WP_HTTP_BLOCK_EXTERNAL', true); define('DISABLE_WP_CRON', true);
define('WP_DEBUG', true); define('WP_DEBUG_DISPLAY', false);
define('WP_DEBUG_LOG', __DIR__ . '/../php.log');
$table_prefix = 'wp_';
require_once ABSPATH . 'wp-settings.php';
"""
OFFLINE = """<?php
add_filter('pre_http_request', fn () => new WP_Error('offline', 'No requests from a test.'));
add_filter('pre_wp_mail', '__return_true');
add_filter('pre_option_show_avatars', '__return_zero');
add_filter('get_site_icon_url', fn () => '/wp-includes/images/w-logo-blue.png');
// The editor's welcome has pictures from another host, and its templates are closed to an author.
add_filter('default_user_metadata', fn ($none, $user, $key) => $key === 'wp_persisted_preferences'
    ? ['core/edit-post' => ['welcomeGuide' => false], '_modified' => '2026-01-01T00:00:00Z'] : $none, 10, 3);
add_filter('block_editor_settings_all', fn ($settings) => ['supportsTemplateMode' => false] + $settings);
remove_action('wp_head', 'print_emoji_detection_script', 7);
add_action('admin_init', fn () => remove_action('admin_print_scripts', 'print_emoji_detection_script'));
"""  # noqa: E501
INSTALL = f"""
require ABSPATH . 'wp-admin/includes/upgrade.php';
wp_install('Club', 'administrator', 'club@example.invalid', false, '', '{PASSWORD}');
foreach (['editor', 'author', 'contributor'] as $role) {{
    wp_insert_user(['user_login' => $role, 'user_pass' => '{PASSWORD}', 'role' => $role]);
}}
"""
# Should a request get past WordPress's filter, PHP has nothing to make it with.
PHP = [
    *("php", "-d", "allow_url_fopen=0", "-d", "upload_max_filesize=32M", "-d", "post_max_size=32M"),
    *("-d", "disable_functions=mail,fsockopen,stream_socket_client,curl_exec,gethostbyname"),
]


class WordPress:
    def __init__(self, folder, url):
        self.folder, self.url = folder, url

    def php(self, code, *arguments, installing=False):
        """Runs `code` inside WordPress, with `arguments` in $argv, and returns what it prints."""
        start = "define('WP_INSTALLING', true);" if installing else ""
        start += f"$_SERVER['HTTP_HOST'] = '{self.url.split('/')[2]}'; require 'wp-load.php';"
        command = [*PHP, "-r", start + code, "--", *arguments]
        return subprocess.check_output(command, cwd=self.folder, text=True)

    def post(self, content, by="administrator"):
        """The address of a new post, whose content is filtered as for that user."""
        code = """wp_set_current_user(get_user_by('login', $argv[2])->ID);
        $post = ['post_title' => 'DWZ', 'post_content' => $argv[1], 'post_status' => 'publish'];
        echo wp_insert_post(wp_slash($post));"""
        return f"{self.url}?p={self.php(code, content, by)}"

    @contextmanager
    def serving(self, address, *settings):
        """With these PHP settings, such as "post_max_size=8K"."""
        options = (word for setting in settings for word in ("-d", setting))
        command = [*PHP, *options, "-S", address, "-t", self.folder]
        with _daemon(command, self.folder.parent / f"web-{address}.log", "started"):
            yield f"http://{address}/"

    def plugin_complaints(self):
        log = self.folder.parent / "php.log"
        lines = log.read_text().splitlines() if log.exists() else []
        return [line for line in lines if re.search(r"plugins/pydwz/\w+\.php", line)]


@contextmanager
def _daemon(command, log, ready):
    with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output) as child:
        try:
            while ready not in log.read_text():
                try:
                    child.wait(0.05)
                except subprocess.TimeoutExpired:
                    continue
                raise RuntimeError(log.read_text())
            yield
        finally:
            child.terminate()


def free_address():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return f"127.0.0.1:{free.getsockname()[1]}"


@contextmanager
def running(home):
    address = free_address()
    folder = home / "www"
    shutil.copytree(SOURCE, folder, ignore=shutil.ignore_patterns(".htaccess", "akismet"))
    config = CONFIG.format(socket=home / "socket", url=f"http://{address}")
    (folder / "wp-config.php").write_text(config)
    (folder / "wp-content/mu-plugins").mkdir()
    (folder / "wp-content/mu-plugins/offline.php").write_text(OFFLINE)
    (home / "data/club").mkdir(parents=True)
    database = [MARIADB, "--no-defaults", "--skip-networking", "--skip-grant-tables"]
    database += [f"--datadir={home}/data", f"--socket={home}/socket", f"--user={getpass.getuser()}"]
    database += ["--innodb-flush-log-at-trx-commit=0", "--innodb-log-file-size=8M"]
    database += ["--max-allowed-packet=1M"]
    with ExitStack() as stack:
        stack.enter_context(_daemon(database, home / "database.log", "ready for connections"))
        wordpress = WordPress(folder, f"http://{address}/")
        wordpress.php(INSTALL, installing=True)
        stack.enter_context(wordpress.serving(address))
        yield wordpress
