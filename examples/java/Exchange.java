// One key exchange through the C library, with the foreign-function API of Java 22 and later.
//
//   LD_LIBRARY_PATH=~/.local/lib java --enable-native-access=ALL-UNNAMED Exchange.java X-Wing

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;

public class Exchange {
    static final SymbolLookup LIBRARY =
            SymbolLookup.libraryLookup(System.mapLibraryName("fleetkem"), Arena.global());
    static final MemorySegment OS_RANDOM = LIBRARY.find("fleetkem_os_random").orElseThrow();

    // A buffer is a pointer and a length. A random source is a function and its context.
    static final MemoryLayout POINTER = ADDRESS, LENGTH = JAVA_LONG, STATUS = JAVA_INT;
    static final MethodHandle FIND = function("algorithm_find", STATUS, POINTER, POINTER);
    static final MethodHandle MESSAGE = function("status_message", POINTER, STATUS);
    static final MethodHandle KEYGEN = function("keygen", STATUS, POINTER, POINTER, POINTER,
            POINTER, LENGTH, POINTER, LENGTH);
    static final MethodHandle ENCAPSULATE = function("encapsulate", STATUS, POINTER, POINTER, POINTER,
            POINTER, LENGTH, POINTER, LENGTH, POINTER, LENGTH);
    static final MethodHandle DECAPSULATE = function("decapsulate", STATUS, POINTER,
            POINTER, LENGTH, POINTER, LENGTH, POINTER, LENGTH);

    static MethodHandle function(String name, MemoryLayout result, MemoryLayout... arguments) {
        MemorySegment symbol = LIBRARY.find("fleetkem_" + name).orElseThrow();
        return Linker.nativeLinker().downcallHandle(symbol, FunctionDescriptor.of(result, arguments));
    }

    static void check(int status) throws Throwable {
        if (status != 0) {
            MemorySegment message = (MemorySegment) MESSAGE.invokeExact(status);
            throw new IllegalArgumentException(message.reinterpret(Long.MAX_VALUE).getString(0));
        }
    }

    /** Room for one of the algorithm's strings, outside the heap, where no collector copies it. */
    static MemorySegment buffer(Arena arena, MemorySegment kem, String item) throws Throwable {
        return arena.allocate((long) function(item + "_len", LENGTH, POINTER).invokeExact(kem));
    }

    public static void main(String[] arguments) throws Throwable {
        String name = arguments.length > 0 ? arguments[0] : "ML-KEM-768";
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment found = arena.allocate(ADDRESS);
            check((int) FIND.invokeExact(arena.allocateFrom(name), found));
            MemorySegment kem = found.get(ADDRESS, 0), none = MemorySegment.NULL;
            MemorySegment pk = buffer(arena, kem, "public_key"), sk = buffer(arena, kem, "private_key");
            MemorySegment ct = buffer(arena, kem, "ciphertext");
            MemorySegment sent = buffer(arena, kem, "shared_secret");
            MemorySegment received = buffer(arena, kem, "shared_secret");
            try {
                check((int) KEYGEN.invokeExact(kem, OS_RANDOM, none, pk, pk.byteSize(), sk, sk.byteSize()));
                check((int) ENCAPSULATE.invokeExact(kem, OS_RANDOM, none, pk, pk.byteSize(),
                        ct, ct.byteSize(), sent, sent.byteSize()));
                check((int) DECAPSULATE.invokeExact(kem, sk, sk.byteSize(), ct, ct.byteSize(),
                        received, received.byteSize()));
                System.out.println(name + (sent.mismatch(received) == -1 ? ": agreed" : ": differed"));
            } finally {
                for (MemorySegment secret : new MemorySegment[] {sk, sent, received}) {
                    secret.fill((byte) 0);
                }
            }
        }
    }
}
