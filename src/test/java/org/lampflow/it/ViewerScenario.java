package org.lampflow.it;

import static org.lampflow.it.UiDriver.checkThat;
import static org.lampflow.it.UiDriver.waitUntil;

import ij.IJ;
import ij.ImagePlus;
import ij.WindowManager;
import ij.gui.ImageCanvas;
import ij.gui.ImageWindow;
import ij.gui.Roi;
import ij.gui.ScrollbarWithLabel;
import java.awt.AWTException;
import java.awt.Checkbox;
import java.awt.Choice;
import java.awt.Color;
import java.awt.Component;
import java.awt.Dialog;
import java.awt.EventQueue;
import java.awt.Label;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.Robot;
import java.awt.TextField;
import java.awt.event.ActionEvent;
import java.awt.event.InputEvent;
import java.awt.event.ItemEvent;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Works the viewer's selector, slider, zoom and ROI tools with the mouse, and reads the screen. */
public final class ViewerScenario {
    private static final Rectangle SMALLEST_SCREEN = new Rectangle(1280, 800);
    /** A vector in the free stream that frame 1 has measured, and that no arrow covers. */
    private static final Point FREE_STREAM = new Point(8, 4);

    private final Robot robot;
    private final ImagePlus image;
    private final ImageWindow window;
    private final ImageCanvas canvas;

    private ViewerScenario(Robot robot) {
        this.robot = robot;
        IJ.run("LAMP Open Sample", "frames=24 gaps=0.03");
        IJ.run("LAMP Repair...", "method=mean outliers=keep");
        image = IJ.getImage();
        window = image.getWindow();
        canvas = image.getCanvas();
    }

    public static void main(String[] arguments) throws AWTException {
        Robot robot = new Robot();
        UiDriver.runInImageJ(() -> {
            ViewerScenario user = new ViewerScenario(robot);
            user.checkWindows();
            user.checkSelector();
            user.checkSliderAndReadout();
            user.checkRois();
            user.checkLinkedZoom();
            user.checkCamera();
            user.checkImageJCommands();
            System.out.println("The viewer works.");
        });
    }

    private void checkWindows() {
        checkThat(List.of(WindowManager.getImageTitles()).equals(List.of("wake", "wake uncertainty", "wake filled")),
                Arrays.toString(WindowManager.getImageTitles()));
        checkThat(listVisibleTitles().equals(List.of("wake filled")), listVisibleTitles());
        checkThat(window.getWidth() <= SMALLEST_SCREEN.width + 10 && window.getHeight() <= SMALLEST_SCREEN.height,
                window);
        checkLayout();
        Rectangle original = window.getBounds();
        EventQueue.invokeLater(() -> window.setSize(window.getMinimumSize()));
        waitUntil("the smallest size", () -> canvas.getWidth() < 300 && window.isValid());
        checkLayout();
        EventQueue.invokeLater(() -> window.setBounds(original));
        waitUntil("the first size", () -> canvas.getWidth() > 400 && window.isValid());
    }

    private void checkLayout() {
        robot.waitForIdle();
        List<Rectangle> boxes = UiDriver.listComponents(window).stream().filter(Component::isShowing)
                .map(part -> new Rectangle(part.getLocationOnScreen(), part.getSize())).toList();
        for (Rectangle box : boxes) {
            checkThat(new Rectangle(window.getLocationOnScreen(), window.getSize()).contains(box), box
                    + " is clipped.");
            checkThat(boxes.stream().filter(box::intersects).count() == 1, box + " overlaps another component.");
        }
    }

    private void checkSelector() {
        Choice quantity = (Choice) findWidget("quantity");
        checkThat(IntStream.range(0, quantity.getItemCount()).mapToObj(quantity::getItem).toList().equals(
                List.of("u", "v", "speed", "vorticity", "swirl", "divergence", "error", "status")), quantity);
        Checkbox arrows = (Checkbox) findWidget("arrows");
        clickAt(arrows, new Point(8, arrows.getHeight() / 2));
        chooseItem("quantity", "status");
        waitForColor("the status", FREE_STREAM, color -> color.getRGB() == 0xffe8e8e8);
        checkThat(image.getC() == 3, "The selector did not set the channel.");
        chooseItem("quantity", "vorticity");
        waitForColor("no vorticity", FREE_STREAM, color -> color.getGreen() > 0xec);
        image.setC(1);
        waitUntil("the selector to follow the channel", () -> quantity.getSelectedItem().equals("u"));
        robot.waitForIdle();
        TextField min = (TextField) findWidget("min");
        EventQueue.invokeLater(() -> {
            min.setText("5");
            min.dispatchEvent(new ActionEvent(min, ActionEvent.ACTION_PERFORMED, ""));
        });
        waitForColor("the typed limit", FREE_STREAM, color -> color.getRed() < 0x48 && color.getGreen() < 8);
        chooseItem("quantity", "u");
        waitUntil("automatic limits", () -> min.getText().equals("auto"));
        chooseItem("mode", "fluctuation");
        waitForColor("no fluctuation", FREE_STREAM, color -> color.getGreen() > 0xe8);
        chooseItem("mode", "instantaneous");
        waitForColor("the free stream", FREE_STREAM, color -> color.getGreen() < 0xe0);
    }

    private void checkSliderAndReadout() {
        Component slider = Arrays.stream(window.getComponents())
                .filter(part -> part instanceof ScrollbarWithLabel && part.isVisible()).findFirst().orElseThrow();
        clickAt(slider, new Point(slider.getWidth() - 6, slider.getHeight() / 2));
        waitUntil("frame 2", () -> image.getT() == 2);
        float[] status = (float[]) image.getStack().getPixels(6);
        int point = IntStream.range(0, status.length).filter(i -> status[i] == 3).findFirst().orElseThrow();
        Point screen = toScreen(canvas, new Point(point % 128, point / 128));
        robot.mouseMove(screen.x, screen.y);
        Label readout = (Label) findWidget("readout");
        waitUntil("the readout", () -> readout.getText().startsWith("x = " + (point % 128 - 19.5) + ", y = "
                + (31.5 - point / 128) + " mm,  u = ") && readout.getText().matches(".*\u00b1.*\u00b1.* m/s,  filled"));
        double u = Double.parseDouble(readout.getText().split("u = | \u00b1")[1]);
        checkThat(Math.abs(u / ((float[]) image.getStack().getPixels(4))[point] - 1) < 0.01, readout.getText());
        Point raw = toScreen(findWidget("raw pane"), new Point(point % 128, point / 128));
        robot.mouseMove(raw.x, raw.y);
        waitUntil("the raw readout", () -> readout.getText().endsWith("gap"));
    }

    private void checkRois() {
        IJ.setTool("line");
        Point from = toScreen(canvas, new Point(60, 10));
        Point to = toScreen(canvas, new Point(60, 50));
        robot.mouseMove(from.x, from.y);
        robot.mousePress(InputEvent.BUTTON1_DOWN_MASK);
        robot.mouseMove(to.x, to.y - 20);
        robot.waitForIdle();
        robot.mouseMove(to.x, to.y);
        robot.mouseRelease(InputEvent.BUTTON1_DOWN_MASK);
        waitUntil("the line", () -> image.getRoi() != null && image.getRoi().getState() == Roi.NORMAL);
        chooseItem("role", "body");
        waitUntil("the refusal", () -> ((Label) findWidget("readout")).getText().contains("is an area"));
        chooseItem("role", "profile");
        waitUntil("the role", () -> image.getOverlay() != null && image.getOverlay().get("profile 1") != null);
        chooseItem("command", "Profiles...");
        Dialog dialog = UiDriver.waitForDialog(null);
        double[] ends = Arrays.stream(UiDriver.getText(dialog, "Lines").split("[, ]")).mapToDouble(Double::parseDouble)
                .toArray();
        checkThat(Math.hypot(ends[0] - 40.5, ends[1] - 21.5) < 0.5 && Math.hypot(ends[2] - 40.5, ends[3] + 18.5) < 0.5,
                Arrays.toString(ends));
        UiDriver.pressButton(dialog, "Cancel");
        UiDriver.waitForCommand("LAMP Profiles...");
        image.setOverlay(null);
    }

    /** The body is 12 vectors wide about column 19.5, so after zooming it covers the same pixels of both panes. */
    private void checkLinkedZoom() {
        int width = window.getWidth();
        EventQueue.invokeLater(() -> {
            for (int step = 0; step < 3; step++) {
                canvas.zoomIn(canvas.screenX(20), canvas.screenY(32));
            }
        });
        waitUntil("the zoom", () -> canvas.getSrcRect().width < 40);
        waitUntil("the body in both panes", () -> Stream.of(canvas, findWidget("raw pane"))
                .allMatch(pane -> readColor(pane, new Point(23, 32)).getRGB() == 0xffc4c4c4));
        checkThat(window.getWidth() == width, "Zooming resized the window.");
        EventQueue.invokeLater(canvas::unzoom);
        waitUntil("the whole field", () -> canvas.getSrcRect().width == 128);
    }

    private void checkCamera() {
        ImagePlus camera = IJ.createImage("camera", "RGB black", 512, 256, 1);
        camera.getProcessor().setColor(Color.RED);
        camera.getProcessor().fillRect(60, 110, 40, 40);
        camera.show();
        IJ.run(image, "LAMP Viewer...", "input=[wake filled] camera=camera");
        waitForColor("the camera image in the body", new Point(20, 32), Color.RED::equals);
        camera.close();
        waitUntil("the viewer to drop the camera image", () -> {
            canvas.repaint();
            return readColor(canvas, new Point(20, 32)).getRGB() == 0xffc4c4c4;
        });
    }

    private void checkImageJCommands() {
        BooleanSupplier showsWarning = () -> UiDriver.listComponents(window).stream()
                .anyMatch(part -> part instanceof Label label && label.getText().contains("ImageJ flipped"));
        IJ.run(image, "Flip Vertically", "stack");
        waitUntil("the warning", showsWarning);
        IJ.run(image, "Flip Vertically", "stack");
        waitUntil("the warning to go", () -> !showsWarning.getAsBoolean());
        robot.waitForIdle();
        image.setRoi(10, 20, 30, 24);
        IJ.run(image, "Crop", "");
        checkThat(image.getWidth() == 30 && image.getWindow() == window, image + " in " + image.getWindow());
        waitUntil("the cropped series", () -> canvas.getSrcRect().width == 30);
        waitForColor("the body after cropping", new Point(10, 12), color -> color.getRGB() == 0xffc4c4c4);
        IJ.runMacro("selectImage('wake uncertainty');");
        checkThat(listVisibleTitles().contains("wake uncertainty") && IJ.getImage().getTitle()
                .equals("wake uncertainty"),
                listVisibleTitles());
        image.changes = false;
        EventQueue.invokeLater(window::close);
        waitUntil("the raw series to return", () -> listVisibleTitles().equals(List.of("wake", "wake uncertainty")));
    }

    private static List<String> listVisibleTitles() {
        return Arrays.stream(WindowManager.getIDList()).mapToObj(WindowManager::getImage)
                .filter(open -> open != null && open.isVisible()).map(ImagePlus::getTitle).toList();
    }

    private Component findWidget(String name) {
        return UiDriver.listComponents(window).stream().filter(part -> name.equals(part.getName())).findFirst()
                .orElseThrow();
    }

    private void chooseItem(String name, String item) {
        Choice choice = (Choice) findWidget(name);
        EventQueue.invokeLater(() -> {
            choice.select(item);
            choice.dispatchEvent(new ItemEvent(choice, ItemEvent.ITEM_STATE_CHANGED, item, ItemEvent.SELECTED));
        });
        robot.waitForIdle();
    }

    private void clickAt(Component component, Point position) {
        robot.mouseMove(component.getLocationOnScreen().x + position.x, component.getLocationOnScreen().y + position.y);
        robot.mousePress(InputEvent.BUTTON1_DOWN_MASK);
        robot.mouseRelease(InputEvent.BUTTON1_DOWN_MASK);
        robot.waitForIdle();
    }

    private Point toScreen(Component pane, Point vector) {
        return new Point(pane.getLocationOnScreen().x + canvas.screenXD(vector.x + 0.5),
                pane.getLocationOnScreen().y + canvas.screenYD(vector.y + 0.5));
    }

    private Color readColor(Component pane, Point vector) {
        return robot.getPixelColor(toScreen(pane, vector).x, toScreen(pane, vector).y);
    }

    private void waitForColor(String description, Point vector, Predicate<Color> isExpected) {
        waitUntil(description, () -> isExpected.test(readColor(canvas, vector)));
    }
}
