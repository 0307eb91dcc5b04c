import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One loading of a submission. Each run begins with the first values of its static fields. */
public final class PuyocheckSubmission {
  private static PuyocheckSubmission running;

  private final PuyocheckClasses classes;
  private final String mainClass;
  private final Map<Field, Object> zeros = new LinkedHashMap<>();
  private final List<Method> initialisers = new ArrayList<>();
  private int initialising;
  private Class<?> mainType;
  private Method main;

  PuyocheckSubmission(PuyocheckClasses classes, String mainClass) {
    this.classes = classes;
    this.mainClass = mainClass;
  }

  // PuyocheckRestarter makes each class call these two.

  public static void beginInitialising() {
    ++running.initialising;
  }

  public static void endInitialising(Class<?> type) {
    --running.initialising;
    for (Field field : type.getDeclaredFields()) {
      if (Modifier.isStatic(field.getModifiers()) && !Modifier.isFinal(field.getModifiers())) {
        field.setAccessible(true);
        running.zeros.put(field, Array.get(Array.newInstance(field.getType(), 1), 0));
      }
    }
    for (Method method : type.getDeclaredMethods()) {
      if (method.getName().equals(PuyocheckRestarter.INITIALISER)) {
        method.setAccessible(true);
        running.initialisers.add(method);
      }
    }
  }

  boolean isNew() {
    return main == null;
  }

  /** A class whose first initialisation was cut short can never be used. */
  boolean canRestart() {
    return initialising == 0;
  }

  void run() throws ReflectiveOperationException {
    running = this;
    if (isNew()) {
      mainType = classes.newLoader().loadClass(mainClass);
      main = mainOf(mainType);
    }
    for (Map.Entry<Field, Object> zero : zeros.entrySet()) zero.getKey().set(null, zero.getValue());
    for (Method initialiser : new ArrayList<>(initialisers)) initialiser.invoke(null);
    Object instance = null;
    if (!Modifier.isStatic(main.getModifiers())) {
      Constructor<?> constructor = mainType.getDeclaredConstructor();
      constructor.setAccessible(true);
      instance = constructor.newInstance();
    }
    main.invoke(instance, main.getParameterCount() == 0 ? null : new Object[] {new String[0]});
  }

  /** From Java 25, main may be neither public nor static, and may take no argument. */
  private static Method mainOf(Class<?> type) throws NoSuchMethodException {
    Method main = null;
    for (Class<?> owner = type; owner != null && main == null; owner = owner.getSuperclass()) {
      for (Method method : owner.getDeclaredMethods()) {
        Class<?>[] takes = method.getParameterTypes();
        if (method.getName().equals("main")
            && (takes.length == 0 ? main == null : takes.length == 1 && takes[0] == String[].class))
          main = method;
      }
    }
    if (main == null)
      throw new NoSuchMethodException("main");
    main.setAccessible(true);
    return main;
  }
}
