package org.lampflow.it;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.tngtech.archunit.core.domain.AccessTarget;
import com.tngtech.archunit.core.domain.AccessTarget.CodeUnitAccessTarget;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** The build compiles against later versions of ImgLib2, JavaCPP and OpenBLAS than those that run in Fiji. */
@EnabledIfSystemProperty(named = "downloads", matches = ".*", disabledReason = "It needs -Ddownloads.")
class FijiLinkageIT {
    private static final Path BUILD_DIRECTORY = Path.of(System.getProperty("lamp.jar")).getParent();

    @Test
    void libraryMembersExistInFijiVersions() throws Exception {
        List<AccessTarget> targets = new ClassFileImporter().importPath(BUILD_DIRECTORY.resolve("classes")).stream()
                .flatMap(type -> type.getAccessesFromSelf().stream()).<AccessTarget>map(JavaAccess::getTarget)
                .filter(target -> target.getOwner().getName().matches("(net.imglib2|org.bytedeco)\\..*")).toList();
        assertFalse(targets.isEmpty());
        URL[] jars = {getUrl("other-versions/imglib2-8.0.0.jar"), getUrl("fiji-jars/javacpp-1.5.10.jar"),
            getUrl("fiji-jars/openblas-0.3.26-1.5.10.jar")};
        try (URLClassLoader loader = new URLClassLoader(jars, ClassLoader.getPlatformClassLoader())) {
            for (AccessTarget target : targets) {
                assertTrue(hasMember(loader.loadClass(target.getOwner().getName()), target), target.getFullName());
            }
        }
    }

    private static URL getUrl(String jar) throws Exception {
        return BUILD_DIRECTORY.resolve(jar).toUri().toURL();
    }

    private static boolean hasMember(Class<?> owner, AccessTarget target) {
        // An interface has no superclass, but the methods of Object resolve on it.
        Stream<Class<?>> hierarchy = Stream.concat(Stream.of(Object.class),
                Stream.<Class<?>>iterate(owner, Objects::nonNull, Class::getSuperclass));
        if (!(target instanceof CodeUnitAccessTarget call)) {
            return hierarchy.flatMap(type -> Arrays.stream(type.getDeclaredFields()))
                    .anyMatch(field -> field.getName().equals(target.getName()));
        }
        if (call.getName().equals("<init>")) {
            return Arrays.stream(owner.getDeclaredConstructors()).anyMatch(member -> matchesParameters(member, call));
        }
        Stream<Method> methods = Stream.concat(Arrays.stream(owner.getMethods()),
                hierarchy.flatMap(type -> Arrays.stream(type.getDeclaredMethods())));
        return methods.anyMatch(method -> method.getName().equals(call.getName()) && matchesParameters(method, call)
                && method.getReturnType().getName().equals(call.getRawReturnType().getName()));
    }

    private static boolean matchesParameters(Executable member, CodeUnitAccessTarget call) {
        return Arrays.stream(member.getParameterTypes()).map(Class::getName).toList()
                .equals(call.getRawParameterTypes().stream().map(JavaClass::getName).toList());
    }
}
