package org.lampflow.command.host;

/** A command's help as ImageJ shows it. */
final class HelpFormatter {
    private HelpFormatter() {
    }

    static String formatHtml(LampCommand command) {
        StringBuilder page = new StringBuilder("<html><body style='width: 480px; font-family: sans-serif'><h2>")
                .append(escapeHtml(command.getLabel().replace("...", ""))).append("</h2>");
        for (String paragraph : (command.getSummary() + "\n\n" + command.getDetails()).split("\n\n")) {
            page.append("<p>").append(escapeHtml(paragraph)).append("</p>");
        }
        page.append("<h3>Options, with their macro keys</h3><table>");
        for (Option option : command.getOptions()) {
            page.append("<tr valign='top'><td width='130'><b>").append(escapeHtml(option.getLabel()))
                    .append("</b><br><tt>")
                    .append(option.getKey()).append("</tt></td><td>").append(escapeHtml(option.getHelp()))
                    .append("</td></tr>");
        }
        return page.append("</table></body></html>").toString();
    }

    /** Breaks lines at spaces, since ImageJ's dialogs grow as wide as their text. */
    static String wrapText(String text) {
        return text.replaceAll("(.{1,72}|\\S+)(?: +|$)", "$1\n").trim();
    }

    private static String escapeHtml(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }
}
