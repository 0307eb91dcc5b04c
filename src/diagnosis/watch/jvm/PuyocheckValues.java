import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads what lies under a variable of the submission, without running any of its code. */
final class PuyocheckValues {
  // An address has nine bits for each of four indices.
  private static final int MOST_ITEMS = 256;
  private static final int MOST_LEVELS = 4;
  private static final int MOST_VALUES = 20_000; // in a copy, which is made at each write

  private PuyocheckValues() {}

  /** A copy as nested arrays. An object of the submission becomes the array of its fields. */
  static Object frozen(Object value) {
    return frozen(value, 0, new int[] {MOST_VALUES});
  }

  private static Object frozen(Object value, int level, int[] room) {
    if (value == null || --room[0] < 0)
      return null;
    if (value instanceof Character)
      return (int) (Character) value;
    if (value instanceof Integer || value instanceof Byte || value instanceof Short)
      return ((Number) value).intValue();
    if (value instanceof Enum)
      return ((Enum<?>) value).ordinal();
    if (level == MOST_LEVELS)
      return null;
    if (value instanceof String || value instanceof StringBuilder || value instanceof StringBuffer)
      return value.toString().toCharArray();
    if (value instanceof char[] && ((char[]) value).length <= MOST_ITEMS)
      return ((char[]) value).clone();
    if (value instanceof int[] && ((int[]) value).length <= MOST_ITEMS)
      return ((int[]) value).clone();
    Object items = itemsOf(value);
    Object[] copy = new Object[Math.min(Array.getLength(items), MOST_ITEMS)];
    for (int at = 0; at < copy.length; ++at)
      copy[at] = frozen(Array.get(items, at), level + 1, room);
    return copy;
  }

  private static Object itemsOf(Object value) {
    Class<?> type = value.getClass();
    if (type.isArray())
      return value;
    if (type.getClassLoader() == null)
      return value instanceof Collection ? ((Collection<?>) value).toArray() : new Object[0];
    List<Object> fields = new ArrayList<>();
    for (Field field : type.getDeclaredFields()) {
      if (Modifier.isStatic(field.getModifiers()))
        continue;
      try {
        field.setAccessible(true);
        fields.add(field.get(value));
      } catch (IllegalAccessException closed) {
        fields.add(null);
      }
    }
    return fields.toArray();
  }

  static boolean isUnchanged(Object value, Object copy) {
    Object[] before = {copy};
    // The usual board, an array of arrays, is compared without being copied.
    boolean isPlain = value instanceof char[][] || value instanceof int[][];
    return Arrays.deepEquals(new Object[] {isPlain ? value : frozen(value)}, before);
  }

  static Map<Long, Integer> addresses(Object copy, long root) {
    Map<Long, Integer> addresses = new HashMap<>();
    addAddresses(copy, root, 0, addresses);
    return addresses;
  }

  private static void addAddresses(
      Object copy, long root, long indices, Map<Long, Integer> addresses) {
    if (copy instanceof Integer || copy instanceof Character) {
      int value = copy instanceof Integer ? (Integer) copy : (Character) copy;
      addresses.put(root | indices, (value & 0x3FFFFFFF) + 1);
    } else if (copy != null) {
      for (int at = 0; at < Math.min(Array.getLength(copy), MOST_ITEMS); ++at)
        addAddresses(Array.get(copy, at), root, indices << 9 | (at + 1), addresses);
    }
  }
}
