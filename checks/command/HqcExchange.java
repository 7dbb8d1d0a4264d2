// Exchanges HQC key files and ciphertexts between Bouncy Castle and the fleetkem command, both ways.
// Usage: java -cp bcprov.jar HqcExchange.java FLEETKEM EMPTY_FOLDER

import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Security;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import javax.crypto.KeyGenerator;
import org.bouncycastle.jcajce.SecretKeyWithEncapsulation;
import org.bouncycastle.jcajce.spec.KEMExtractSpec;
import org.bouncycastle.jcajce.spec.KEMGenerateSpec;
import org.bouncycastle.pqc.jcajce.provider.BouncyCastlePQCProvider;
import org.bouncycastle.pqc.jcajce.spec.HQCParameterSpec;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemReader;
import org.bouncycastle.util.io.pem.PemWriter;

public record HqcExchange(String command, Path folder, String name, HQCParameterSpec level) {
    private static final String PROVIDER = "BCPQC";

    public static void main(String[] arguments) throws Exception {
        Security.addProvider(new BouncyCastlePQCProvider());
        var levels = List.of(HQCParameterSpec.hqc128, HQCParameterSpec.hqc192, HQCParameterSpec.hqc256);
        for (int i = 0; i < levels.size(); i++) {
            String name = "HQC-" + (2 * i + 1) + "-v5.1";
            Path folder = Files.createDirectory(Path.of(arguments[1], name));
            var test = new HqcExchange(arguments[0], folder, name, levels.get(i));
            test.exchange("ours", test.ourKeys());
            test.exchange("theirs", test.theirKeys());
            System.out.println(name + ": keys, ciphertexts and rejections agree both ways");
        }
    }

    /** Has fleetkem write ours.key and ours.pub, and reads them. */
    private KeyPair ourKeys() throws Exception {
        fleetkem("keygen -a " + name + " --key ours.key --pub ours.pub");
        var factory = KeyFactory.getInstance("HQC", PROVIDER);
        return new KeyPair(
                factory.generatePublic(new X509EncodedKeySpec(readPem("ours.pub"))),
                factory.generatePrivate(new PKCS8EncodedKeySpec(readPem("ours.key"))));
    }

    /** Has Bouncy Castle make keys, and writes them as theirs.key in PEM and theirs.pub in DER. */
    private KeyPair theirKeys() throws Exception {
        var generator = KeyPairGenerator.getInstance("HQC", PROVIDER);
        generator.initialize(level);
        KeyPair pair = generator.generateKeyPair();
        var pem = new StringWriter();
        try (var writer = new PemWriter(pem)) {
            writer.writeObject(new PemObject("PRIVATE KEY", pair.getPrivate().getEncoded()));
        }
        Files.writeString(folder.resolve("theirs.key"), pem.toString());
        Files.write(folder.resolve("theirs.pub"), pair.getPublic().getEncoded());
        return pair;
    }

    /** Bouncy Castle uses `pair`, and fleetkem the files that hold it. */
    private void exchange(String stem, KeyPair pair) throws Exception {
        String key = stem + ".key";
        same("public key file", pair.getPublic().getEncoded(), fleetkem("pubkey --format der --key " + key));
        same("private key file", pair.getPrivate().getEncoded(), fleetkem("convert --format der --out - " + key));

        byte[] sent = secret(fleetkem("encaps --force --ct ct --pub " + stem + ".pub"));
        same("secret sent by fleetkem", sent, decapsulate(pair.getPrivate(), Files.readAllBytes(folder.resolve("ct"))));

        SecretKeyWithEncapsulation theirs = encapsulate(pair.getPublic());
        byte[] ciphertext = theirs.getEncapsulation();
        same("secret sent by Bouncy Castle", theirs.getEncoded(), decapsulateByFleetkem(key, ciphertext));

        // In u, in u's padding, in v and in the salt.
        int endOfU = fleetkem("pubkey --format raw --key " + key).length - 32;
        for (int position : new int[] {0, endOfU - 1, endOfU, ciphertext.length - 1}) {
            byte[] altered = ciphertext.clone();
            altered[position] ^= (byte) 0x80;
            byte[] rejection = decapsulateByFleetkem(key, altered);
            same("rejection secret", decapsulate(pair.getPrivate(), altered), rejection);
            if (Arrays.equals(rejection, theirs.getEncoded())) {
                throw new AssertionError(name + ": byte " + position + " was altered and accepted");
            }
        }
    }

    private byte[] decapsulateByFleetkem(String key, byte[] ciphertext) throws Exception {
        Files.write(folder.resolve("ct"), ciphertext);
        return secret(fleetkem("decaps --ct ct --key " + key));
    }

    private static SecretKeyWithEncapsulation encapsulate(PublicKey key) throws Exception {
        var generator = KeyGenerator.getInstance("HQC", PROVIDER);
        generator.init(new KEMGenerateSpec.Builder(key, "Secret", 256).withNoKdf().build());
        return (SecretKeyWithEncapsulation) generator.generateKey();
    }

    private static byte[] decapsulate(PrivateKey key, byte[] ciphertext) throws Exception {
        var generator = KeyGenerator.getInstance("HQC", PROVIDER);
        generator.init(new KEMExtractSpec.Builder(key, ciphertext, "Secret", 256).withNoKdf().build());
        return generator.generateKey().getEncoded();
    }

    private byte[] fleetkem(String arguments) throws Exception {
        var words = new ArrayList<>(List.of(arguments.split(" ")));
        words.add(0, command);
        var builder = new ProcessBuilder(words).directory(folder.toFile());
        Process process = builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
        byte[] output = process.getInputStream().readAllBytes();
        if (process.waitFor() != 0) {
            throw new AssertionError("failed: fleetkem " + arguments);
        }
        return output;
    }

    private byte[] readPem(String file) throws Exception {
        try (var reader = new PemReader(Files.newBufferedReader(folder.resolve(file)))) {
            return reader.readPemObject().getContent();
        }
    }

    private static byte[] secret(byte[] line) {
        return HexFormat.of().parseHex(new String(line).strip());
    }

    private void same(String what, byte[] expected, byte[] actual) {
        if (!Arrays.equals(expected, actual)) {
            throw new AssertionError(name + ": the " + what + " differs");
        }
    }
}
