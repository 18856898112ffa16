package hangmind;

import java.io.File;
import java.lang.reflect.Array;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Turns text into the arguments that a method declares, and its result into JSON.
 *
 * <p>An argument's first character gives its kind: i for an integer, b for a boolean, s for a
 * string, c for a constant (its name, a space and its number), l for a list of words, and u for a
 * set of words that may not be changed. A result that is no plain value is kept, and its number
 * sent.
 */
final class Values {
    private static final List<Class<?>> FOR_STRINGS =
            List.of(char.class, Character.class, File.class, String.class, CharSequence.class);

    private final List<Object> objects = new ArrayList<>();

    void forget() {
        objects.clear();
    }

    Object object(int number) {
        return objects.get(number);
    }

    /** How well the arguments suit these parameters: 0 if not at all. */
    static int fit(String[] given, Executable method) {
        Class<?>[] types = method.getParameterTypes();
        if (types.length != given.length) {
            return 0;
        }
        int fit = Modifier.isPublic(method.getModifiers()) ? 100 : 50;
        for (int i = 0; i < types.length; i++) {
            if (!suits(given[i], types[i])) {
                return 0;
            }
            fit -= FOR_STRINGS.indexOf(types[i]) + 1;
        }
        return fit;
    }

    private static boolean suits(String given, Class<?> type) {
        switch (given.charAt(0)) {
            case 'i':
                return type == int.class || type == long.class || type == Integer.class;
            case 'b':
                return type == boolean.class || type == Boolean.class;
            case 's':
                return FOR_STRINGS.indexOf(type) >= (given.length() == 2 ? 0 : 2);
            case 'c':
                return type.isEnum() || type == int.class;
            default:
                return type == String[].class || Iterable.class.isAssignableFrom(type);
        }
    }

    static Object[] arguments(String[] given, Executable method)
            throws ReflectiveOperationException {
        Class<?>[] types = method.getParameterTypes();
        Object[] arguments = new Object[given.length];
        for (int i = 0; i < given.length; i++) {
            arguments[i] = argument(given[i].charAt(0), given[i].substring(1), types[i]);
        }
        return arguments;
    }

    private static Object argument(char kind, String text, Class<?> type)
            throws ReflectiveOperationException {
        if (kind == 'i') {
            return Integer.valueOf(text);
        }
        if (kind == 'b') {
            return Boolean.valueOf(text);
        }
        if (kind == 's') {
            boolean isCharacter = type == char.class || type == Character.class;
            return isCharacter ? (Object) text.charAt(0) : type == File.class ? new File(text) : text;
        }
        String[] words = text.isEmpty() ? new String[0] : text.split(" ");
        if (kind != 'c') {
            return type.isArray() ? words : collection(kind, Arrays.asList(words), type);
        }
        if (!type.isEnum()) {
            return Integer.valueOf(words[1]);
        }
        Field constant = type.getDeclaredField(words[0]);
        constant.setAccessible(true);
        return constant.get(null);
    }

    private static Object collection(char kind, List<String> words, Class<?> type)
            throws ReflectiveOperationException {
        if (kind == 'u' && type.isAssignableFrom(Set.class)) {
            return Collections.unmodifiableSet(new TreeSet<>(words));
        }
        if (type.isAssignableFrom(ArrayList.class)) {
            return new ArrayList<>(words);
        }
        if (type.isAssignableFrom(LinkedHashSet.class)) {
            return new LinkedHashSet<>(words);
        }
        return type.isInterface()
                ? new TreeSet<>(words)
                : type.getConstructor(Collection.class).newInstance(words);
    }

    String json(Object value) {
        StringBuilder json = new StringBuilder();
        write(value, json);
        return json.toString();
    }

    private void write(Object value, StringBuilder json) {
        if (value == null || value instanceof Boolean || value instanceof Integer
                || value instanceof Long) {
            json.append(value);
        } else if (value instanceof CharSequence || value instanceof Character) {
            writeString(value.toString(), json);
        } else if (value instanceof Set || value instanceof Map) {
            boolean isSet = value instanceof Set;
            json.append(isSet ? "{\"set\":" : "{\"map\":");
            write((isSet ? (Set<?>) value : ((Map<?, ?>) value).entrySet()).toArray(), json);
            json.append('}');
        } else if (value instanceof Map.Entry) {
            Map.Entry<?, ?> entry = (Map.Entry<?, ?>) value;
            write(new Object[] {entry.getKey(), entry.getValue()}, json);
        } else if (value instanceof Collection) {
            write(((Collection<?>) value).toArray(), json);
        } else if (value.getClass().isArray()) {
            json.append('[');
            for (int i = 0; i < Array.getLength(value); i++) {
                write(Array.get(value, i), json.append(i > 0 ? "," : ""));
            }
            json.append(']');
        } else {
            objects.add(value);
            json.append("{\"object\":");
            write(new Object[] {objects.size() - 1, value.getClass().getSimpleName()}, json);
            json.append('}');
        }
    }

    private static void writeString(String text, StringBuilder json) {
        json.append('"');
        for (char c : text.toCharArray()) {
            if (c < ' ' || c > '~' || c == '"' || c == '\\') {
                json.append("\\u").append(Integer.toHexString(0x10000 | c).substring(1));
            } else {
                json.append(c);
            }
        }
        json.append('"');
    }
}
