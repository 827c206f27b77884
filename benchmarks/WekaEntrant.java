import java.io.BufferedReader;
import java.io.FileReader;
import weka.classifiers.Classifier;
import weka.core.Instances;

/** Times one of Weka's rule learners on an ARFF file, without loading. `benchmarks.peers` runs this. */
public class WekaEntrant {
    interface Job {
        void run() throws Exception;
    }

    /** The first run, which is all that a command line gets, then the best as `timing.best_seconds` has it. */
    static String timed(String name, Job job) throws Exception {
        double first = 0, best = Double.MAX_VALUE, total = 0;
        for (int run = 0; run < 7 && total < 1; run++) {
            long start = System.nanoTime();
            job.run();
            double seconds = (System.nanoTime() - start) / 1e9;
            first = run == 0 ? seconds : first;
            best = Math.min(best, seconds);
            total += seconds;
        }
        return "\"" + name + "\": " + first + ", \"warm " + name + "\": " + best;
    }

    public static void main(String[] words) throws Exception {
        Classifier learner = Classifier.forName("weka.classifiers.rules." + words[0], null);
        Instances rows = new Instances(new BufferedReader(new FileReader(words[1])));
        rows.setClassIndex(rows.numAttributes() - 1);
        String fit = timed("fit", () -> learner.buildClassifier(rows));
        String predict = timed("predict", () -> {
            for (int row = 0; row < rows.numInstances(); row++) learner.classifyInstance(rows.instance(row));
        });
        System.out.println("{" + fit + ", " + predict + "}");
    }
}
